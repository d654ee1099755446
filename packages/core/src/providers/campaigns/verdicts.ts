import { type Campaign, type CampaignAsset, rowsOf, sql, type Transaction } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { countHosts, tenantsWithFailedSources } from '@foreshore/ledger/coverage';
import { digestOf, type Runtime } from '@foreshore/runtime';
import { chunks, groupBy, unique } from '@foreshore/shared/collections';
import { CAMPAIGN_VERDICTS, type CampaignVerdict, campaignVerdict } from '@foreshore/shared/schemas/campaigns';
import { plural, truncate } from '@foreshore/shared/text';
import { concernOf, withGaps } from '../portfolio/gaps.ts';
import { ASSET, type Match, type Search, searchOf } from '../portfolio/matches.ts';
import { findingsOf } from './findings.ts';
import { concernsOf, type Terms, termsOf } from './terms.ts';

const TENANTS_AT_ONCE = 25;
const MAX_EVIDENCE = 600;

const VERDICT_OF: Record<Match['verdict'], CampaignVerdict> = {
  affected: 'affected',
  versionUnknown: 'version-unknown',
  notChecked: 'not-checked',
  clear: 'clear',
};

interface Judged extends Pick<CampaignAsset, 'tenantId' | 'evidence' | 'seenAt'> {
  verdict: CampaignVerdict;
}
type JudgedAsset = Judged & Pick<Match, 'asset'> & { key: string };

const worstOf = (verdicts: CampaignVerdict[]): CampaignVerdict =>
  campaignVerdict.options.find((verdict) => verdicts.includes(verdict)) ?? 'clear';

const latestOf = (rows: Pick<Match, 'seenAt'>[]): Date | null =>
  rows.reduce<Date | null>((latest, { seenAt }) => (seenAt && (!latest || seenAt > latest) ? seenAt : latest), null);

const asSentence = (text: string): string => (text.endsWith('.') ? text : `${text}.`);

/** The assets that were affected and have no row now, so that their repair stays on record. */
async function repaired({ db, tenantIds }: Search, { id }: Campaign, found: Match[]): Promise<Match[]> {
  const earlier = await db.$queryRaw<Match[]>`
    SELECT a.tenant_id AS "tenantId", ${ASSET} AS asset, 'clear' AS verdict,
           CASE WHEN a.is_exposed THEN 'The last scan no longer shows it here' ELSE 'It is no longer exposed' END AS detail,
           (SELECT max(observed_at) FROM tasks WHERE tenant_id = a.tenant_id AND asset_id = a.id) AS "seenAt"
    FROM campaign_assets c JOIN assets a ON a.tenant_id = c.tenant_id AND a.id = (c.asset ->> 'id')::uuid
    WHERE c.campaign_id = ${id}::uuid AND c.tenant_id = ANY(${tenantIds}::uuid[]) AND c.was_affected AND NOT a.is_false_positive`;
  // A row with no asset says that its tenant could not be judged.
  const spokenFor = new Set(found.map(({ asset, tenantId }) => asset?.id ?? tenantId));
  return earlier.filter(({ asset, tenantId }) => !spokenFor.has(asset?.id ?? '') && !spokenFor.has(tenantId));
}

function judgeAssets(matches: Match[]): JudgedAsset[] {
  const keyOf = ({ tenantId, asset, detail }: Match): string => asset?.id ?? digestOf(`${tenantId} ${detail}`);
  return Array.from(groupBy(matches, keyOf)).flatMap(([key, all]) => {
    const verdict = worstOf(all.map((match) => VERDICT_OF[match.verdict]));
    const deciding = all.filter((match) => VERDICT_OF[match.verdict] === verdict);
    const sentences = unique(deciding.map(({ detail }) => asSentence(detail))).toSorted();
    const judged = { key, verdict, evidence: truncate(sentences.join(' '), MAX_EVIDENCE), seenAt: latestOf(deciding) };
    return deciding.slice(0, 1).map(({ tenantId, asset }) => ({ ...judged, tenantId, asset }));
  });
}

/** Returns how to say, of a tenant with no finding and no gap, what was checked and when. */
async function proofs(db: Transaction, tenantIds: string[], terms: Terms): Promise<(tenantId: string) => Judged> {
  const hostsOf = await countHosts(db, tenantIds, concernOf(terms.question));
  const unheard = await tenantsWithFailedSources(db, tenantIds);
  const scans = await db.$queryRaw<{ id: string; oldest: Date }[]>`
    SELECT tenant_id AS id, min(last) AS oldest FROM (
      SELECT tenant_id, max(ended_at) AS last FROM scans
      WHERE tenant_id = ANY(${tenantIds}::uuid[]) AND state = 'completed' AND host IS NULL GROUP BY tenant_id, root_asset_id) roots
    GROUP BY 1`;
  return (tenantId) => {
    const { checked } = hostsOf(tenantId);
    if (checked === 0) return { tenantId, verdict: 'not-checked', evidence: 'No host has been checked.', seenAt: null };
    const caveat = unheard.includes(tenantId) ? ' A data source failed, so some names may be missing.' : '';
    const evidence = `${plural(checked, 'host')} checked, and none is affected.${caveat}`;
    return { tenantId, verdict: 'clear', evidence, seenAt: scans.find(({ id }) => id === tenantId)?.oldest ?? null };
  };
}

async function judgeCustomers({ db, tenantIds }: Search, terms: Terms, assets: JudgedAsset[]): Promise<Judged[]> {
  const unclear = groupBy(
    assets.filter(({ verdict }) => verdict !== 'clear'),
    ({ tenantId }) => tenantId,
  );
  const clear = tenantIds.filter((id) => !unclear.has(id));
  const others = Array.from(unclear, ([tenantId, own]): Judged => {
    const verdict = worstOf(own.map((row) => row.verdict));
    const deciding = own.filter((row) => row.verdict === verdict);
    const [first = ''] = deciding
      .map(({ asset, evidence }) => (asset ? `${asset.value}: ${evidence}` : evidence))
      .toSorted();
    const more = deciding.length > 1 ? ` ${CAMPAIGN_VERDICTS[verdict]}: ${deciding.length - 1} more.` : '';
    return { tenantId, verdict, evidence: first + more, seenAt: latestOf(deciding) };
  });
  return [...others, ...(clear.length > 0 ? clear.map(await proofs(db, clear, terms)) : [])];
}

const JUDGED = { tenantId: 'uuid', verdict: 'text', evidence: 'text', seenAt: 'timestamptz' };

/** Stores nothing if the campaign has changed meanwhile, nor over verdicts that were reached later. */
async function store(
  db: Transaction,
  { id, revision }: Campaign,
  { customers, assets, began }: { customers: Judged[]; assets: JudgedAsset[]; began: Date },
): Promise<void> {
  const current = await db.$executeRaw`
    SELECT FROM campaigns WHERE id = ${id}::uuid AND revision = ${revision} AND state <> 'closed' FOR NO KEY UPDATE`;
  if (current === 0) return;
  const stored = await db.$queryRaw<{ tenantId: string }[]>`
    UPDATE campaign_customers c
    SET verdict = given.verdict, evidence = given.evidence, seen_at = "seenAt", judged_at = ${began},
        since = CASE WHEN c.verdict = given.verdict THEN since ELSE now() END, was_affected = was_affected OR given.verdict = 'affected'
    FROM ${rowsOf(customers, JUDGED)}
    WHERE campaign_id = ${id}::uuid AND tenant_id = "tenantId" AND (judged_at > ${began}) IS NOT TRUE RETURNING "tenantId"`;
  const tenants = sql`${stored.map(({ tenantId }) => tenantId)}::uuid[]`;
  await db.$executeRaw`
    DELETE FROM campaign_assets WHERE campaign_id = ${id}::uuid AND tenant_id = ANY(${tenants})
      AND key NOT IN (SELECT unnest(${assets.map(({ key }) => key)}::text[]))`;
  await db.$executeRaw`
    INSERT INTO campaign_assets AS c (tenant_id, campaign_id, key, asset, verdict, evidence, seen_at, was_affected)
    SELECT "tenantId", ${id}::uuid, key, asset, verdict, evidence, "seenAt", verdict = 'affected'
    FROM ${rowsOf(assets, { ...JUDGED, key: 'text', asset: 'jsonb' })} WHERE "tenantId" = ANY(${tenants})
    ON CONFLICT (tenant_id, campaign_id, key) DO UPDATE
    SET verdict = excluded.verdict, evidence = excluded.evidence, seen_at = excluded.seen_at, was_affected = c.was_affected OR excluded.was_affected,
        since = CASE WHEN c.verdict = excluded.verdict THEN c.since ELSE now() END
    WHERE (c.verdict, c.evidence, c.seen_at) IS DISTINCT FROM (excluded.verdict, excluded.evidence, excluded.seen_at)`;
}

/** Judges some of a campaign's tenants by their last scans, and stores the verdicts. It sends no packet. */
export async function judge({ database }: Runtime, campaign: Campaign, tenantIds: string[]): Promise<void> {
  if (campaign.state === 'closed') return;
  const db = systemDb(database);
  const terms = termsOf(campaign);
  for (const some of chunks(tenantIds, TENANTS_AT_ONCE)) {
    const began = new Date();
    const search = await searchOf(db, some);
    const found = await findingsOf(search, terms);
    let matches = [...found, ...(await repaired(search, campaign, found))];
    for (const concern of concernsOf(terms)) matches = await withGaps(search, matches, concern);
    const assets = judgeAssets(matches);
    const customers = await judgeCustomers(search, terms, assets);
    await db.$transaction((transaction) => store(transaction, campaign, { customers, assets, began }));
  }
}

/** For `campaign_customers c`. */
export const PENDING_CHECKS = sql`(
  SELECT count(*)::int FROM tasks WHERE tenant_id = c.tenant_id AND id = ANY(c.check_task_ids) AND retest_at IS NOT NULL)`;

/** An event has the time at which its transaction began, so one from just before a verdict may not have been seen by it. */
const LAST_SURE = sql`c.judged_at - interval '30 seconds'`;

/** For `campaign_customers c`. The hour covers what leaves no trace here, such as a background task that has failed. */
const MAY_HAVE_CHANGED = sql`(
  c.judged_at IS NULL OR c.judged_at < now() - interval '1 hour' OR c.check_task_ids <> '{}'
  OR EXISTS (SELECT FROM events WHERE tenant_id = c.tenant_id AND created_at > ${LAST_SURE})
  OR EXISTS (SELECT FROM feeds WHERE name IN ('nvd', 'kev') AND updated_at > ${LAST_SURE})
  OR c.template IS NOT NULL AND NOT EXISTS (
    SELECT FROM templates WHERE key = c.template AND is_enabled AND reason IS NULL AND updated_at <= ${LAST_SURE}))`;

/** Judges those of the tenants, by default all, in which something may have changed. */
export async function refresh(runtime: Runtime, campaign: Campaign, tenantIds?: string[]): Promise<void> {
  if (campaign.state === 'closed') return;
  const db = systemDb(runtime.database);
  const stale = await db.$queryRaw<{ id: string; pending: number }[]>`
    SELECT t.id, ${PENDING_CHECKS} AS pending FROM campaign_customers c JOIN tenants t ON t.id = c.tenant_id
    WHERE c.campaign_id = ${campaign.id}::uuid AND t.archived_at IS NULL AND ${MAY_HAVE_CHANGED}
      AND ${tenantIds ? sql`t.id = ANY(${tenantIds}::uuid[])` : sql`true`}`;
  await judge(
    runtime,
    campaign,
    stale.map(({ id }) => id),
  );
  // A check is over only if all of its results were in before the verdicts were reached.
  const checked = stale.filter(({ pending }) => pending === 0).map(({ id }) => id);
  if (checked.length === 0) return;
  await db.$executeRaw`
    UPDATE campaign_customers c SET check_task_ids = '{}'
    WHERE campaign_id = ${campaign.id}::uuid AND tenant_id = ANY(${checked}::uuid[]) AND check_task_ids <> '{}' AND ${PENDING_CHECKS} = 0`;
}
