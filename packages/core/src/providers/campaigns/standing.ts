import type { Campaign } from '@foreshore/db';
import { checkedHosts } from '@foreshore/ledger/coverage';
import { digestOf, type Runtime } from '@foreshore/runtime';
import { type CampaignVerdict, campaignVerdict } from '@foreshore/shared/schemas/campaigns';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import { brandOf } from '../../delivery/branding/index.ts';
import type { StatementContent } from '../../delivery/pdf/statement-file.ts';
import { concernOf } from '../portfolio/gaps.ts';
import { withHostnames } from './read.ts';
import { describeTerms, termsOf } from './terms.ts';
import { advisoryOf, LISTED, type Standing } from './wording.ts';

const MAX_HOSTS_IN_STATEMENT = 200;

/** It is read with the tenant's own handle, so that no row of another can get into what it is told. */
export async function standingOf(runtime: Runtime, campaign: Campaign, tenant: TenantRef): Promise<Standing> {
  type Row = Omit<Standing['assets'][number], 'hostnames'> & { tenantId: string; total: number };
  const own = { tenantId: tenant.id, campaignId: campaign.id };
  const { verdict, evidence, rows } = await runtime.database.inTenant(tenant.id, async (db) => ({
    ...(await db.campaignCustomer.findFirstOrThrow({ where: own })),
    rows: await db.$queryRaw<Row[]>`
      SELECT * FROM (
        SELECT tenant_id AS "tenantId", asset, verdict, evidence, seen_at AS "seenAt", since, was_affected AS "wasAffected",
               count(*) OVER (PARTITION BY verdict)::int AS total,
               row_number() OVER (PARTITION BY verdict ORDER BY was_affected DESC, asset ->> 'value', key)::int AS place
        FROM campaign_assets WHERE tenant_id = ${tenant.id}::uuid AND campaign_id = ${campaign.id}::uuid) ranked
      WHERE place <= ${LISTED} ORDER BY verdict, place`,
  }));
  const counts = campaignVerdict.options.map((kind) => [kind, rows.find((row) => row.verdict === kind)?.total ?? 0]);
  return {
    customer: tenant.name,
    verdict: campaignVerdict.parse(verdict),
    evidence,
    assets: await withHostnames(runtime, rows),
    counts: Object.fromEntries(counts) as Record<CampaignVerdict, number>,
  };
}

/** The same for as long as only the times of the evidence change. */
export function digestOfAdvisory(campaign: Campaign, standing: Standing): string {
  const assets = standing.assets.map((row) => ({ ...row, seenAt: null }));
  return digestOf(JSON.stringify(advisoryOf(campaign, { ...standing, assets })));
}

/** For a tenant that is clear. */
export async function statementOf(
  runtime: Runtime,
  campaign: Campaign,
  tenantId: string,
  { customer, evidence, assets, counts }: Standing,
): Promise<StatementContent> {
  const terms = termsOf(campaign);
  const hosts = await runtime.database.inTenant(tenantId, (db) =>
    checkedHosts(db, concernOf(terms.question), MAX_HOSTS_IN_STATEMENT + 1),
  );
  return {
    name: campaign.name,
    customer,
    brand: await brandOf(runtime, tenantId),
    generatedAt: new Date().toISOString(),
    lookedFor: describeTerms(terms),
    result: evidence,
    assets: assets.flatMap(({ asset, seenAt, ...row }) =>
      asset
        ? {
            value: asset.value,
            hostnames: row.hostnames,
            evidence: row.evidence,
            wasAffected: row.wasAffected,
            seenAt: seenAt?.toISOString(),
          }
        : [],
    ),
    assetsCount: counts.clear,
    hosts: hosts
      .slice(0, MAX_HOSTS_IN_STATEMENT)
      .map(({ value, checkedAt }) => ({ value, seenAt: checkedAt?.toISOString() })),
    hasMoreHosts: hosts.length > MAX_HOSTS_IN_STATEMENT,
  };
}
