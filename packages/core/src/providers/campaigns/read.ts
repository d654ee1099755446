import { and, type CampaignAsset, sql, type Sql, type Transaction } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { groupBy } from '@foreshore/shared/collections';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import {
  type CampaignAssetView,
  type CampaignCustomerView,
  type CampaignMessageView,
  type campaignQuery,
  type CampaignVerdict,
  campaignVerdict,
  type CampaignView,
  type messageQuery,
  type VerdictQuery,
} from '@foreshore/shared/schemas/campaigns';
import { offsetOf, type Page, type Paging, slicePage, toPage } from '@foreshore/shared/schemas/common';
import type { z } from 'zod';
import { hostnamesOf } from '../../inventory/assets/hostnames.ts';
import { among, openCampaign, openCampaigns, type Opened } from './access.ts';
import { describeTerms, termsOf } from './terms.ts';
import { PENDING_CHECKS, refresh } from './verdicts.ts';

const TENANT = sql`json_build_object('id', t.id, 'name', t.name)`;
const WORST_FIRST = sql`array_position(${campaignVerdict.options}::text[], c.verdict)`;
const JUDGEMENT = sql`c.verdict, c.evidence, c.seen_at AS "seenAt", c.since, c.was_affected AS "wasAffected"`;
const COUNTS = sql`json_build_object(
  'affected', count(*) FILTER (WHERE verdict = 'affected'), 'version-unknown', count(*) FILTER (WHERE verdict = 'version-unknown'),
  'not-checked', count(*) FILTER (WHERE verdict = 'not-checked'), 'clear', count(*) FILTER (WHERE verdict = 'clear'))`;

/** The condition on the rows `c` of any of a campaign's tables that the caller sees and has asked for. */
const isShown = ({ campaign, tenants }: Opened, only: { tenantID?: string[]; verdict?: CampaignVerdict[] } = {}): Sql =>
  and(
    sql`c.campaign_id = ${campaign.id}::uuid AND c.tenant_id = ANY(${among(tenants, only.tenantID).map(({ id }) => id)}::uuid[])`,
    only.verdict && sql`c.verdict = ANY(${only.verdict}::text[])`,
  );

type Totals = Pick<CampaignView, 'customers' | 'assets' | 'clearedAssets' | 'everAffectedAssets' | 'checks'>;

async function viewOf(db: Transaction, opened: Opened): Promise<CampaignView> {
  const { campaign, tenants, writable, mayChange } = opened;
  // A check whose results are all in counts as under way until they are in the verdicts.
  const [totals] = await db.$queryRaw<[Totals]>`
    SELECT * FROM (
      SELECT ${COUNTS} AS customers, json_build_object(
        'total', coalesce(sum(cardinality(check_task_ids)), 0),
        'pending', coalesce(sum(CASE WHEN check_task_ids <> '{}' THEN greatest(${PENDING_CHECKS}, 1) END), 0)) AS checks
      FROM campaign_customers c WHERE ${isShown(opened)}
    ) customers, (
      SELECT ${COUNTS} AS assets, count(*) FILTER (WHERE was_affected)::int AS "everAffectedAssets",
             count(*) FILTER (WHERE was_affected AND verdict = 'clear')::int AS "clearedAssets"
      FROM campaign_assets c WHERE ${isShown(opened)}
    ) assets`;
  return {
    ...campaign,
    ...totals,
    understoodAs: describeTerms(termsOf(campaign)),
    tenant: tenants.find(({ id }) => id === campaign.tenantId) ?? null,
    isFromKev: campaign.createdBy === null,
    mayAct: writable.length > 0,
    mayChange,
  };
}

/** It shows the verdicts as they were last stored, about a minute ago at most. */
export async function listCampaigns(
  runtime: Runtime,
  caller: Identity,
  query: z.output<typeof campaignQuery>,
): Promise<Page<CampaignView>> {
  const all = await openCampaigns(runtime, caller, { state: query.state && { in: query.state } });
  const isClosed = ({ campaign }: Opened): number => Number(campaign.state === 'closed');
  const { data, pagination } = slicePage(
    all.toSorted((one, other) => isClosed(one) - isClosed(other)),
    query,
  );
  const views: CampaignView[] = [];
  for (const opened of data) views.push(await viewOf(systemDb(runtime.database), opened));
  return { data: views, pagination };
}

async function openFresh(runtime: Runtime, caller: Identity, id: string): Promise<Opened> {
  const opened = await openCampaign(runtime, caller, id);
  await refresh(
    runtime,
    opened.campaign,
    opened.tenants.map((tenant) => tenant.id),
  );
  return opened;
}

export const getCampaign = async (runtime: Runtime, caller: Identity, id: string): Promise<CampaignView> =>
  viewOf(systemDb(runtime.database), await openFresh(runtime, caller, id));

/** `table` has the rows `c`. The other parts can also use their `tenants t`. */
async function pageFrom<Row>(
  { database }: Runtime,
  paging: Paging,
  { columns, table, where, order }: Record<'columns' | 'table' | 'where' | 'order', Sql>,
): Promise<Page<Row>> {
  const db = systemDb(database);
  const source = sql`${table} JOIN tenants t ON t.id = c.tenant_id WHERE ${where}`;
  const rows = await db.$queryRaw<Row[]>`
    SELECT ${columns} FROM ${source} ORDER BY ${order} LIMIT ${paging.size} OFFSET ${offsetOf(paging)}`;
  const [{ total }] = await db.$queryRaw<[{ total: number }]>`SELECT count(*)::int AS total FROM ${source}`;
  return toPage(rows, paging, total);
}

/** The rows of `campaign_messages`, each with the state that its delivery has now. */
export const MESSAGES = sql`(
  SELECT m.id, m.tenant_id, campaign_id, kind, recipient, verdict, advisory, digest, sent_by, m.created_at,
         coalesce(d.state, m.state)::text AS state, CASE WHEN d.id IS NULL THEN m.problem ELSE d.problem END AS problem
  FROM campaign_messages m LEFT JOIN deliveries d ON d.tenant_id = m.tenant_id AND d.id = m.delivery_id)`;

export async function listCustomers(
  runtime: Runtime,
  caller: Identity,
  query: VerdictQuery,
): Promise<Page<CampaignCustomerView>> {
  type Row = Omit<CampaignCustomerView, 'told'> & { toldAt: Date | null; toldVerdict: CampaignVerdict };
  const { data, pagination } = await pageFrom<Row>(runtime, query, {
    columns: sql`t.id, t.name, ${JUDGEMENT}, told.created_at AS "toldAt", told.verdict AS "toldVerdict",
      (SELECT ${COUNTS} FROM campaign_assets WHERE tenant_id = c.tenant_id AND campaign_id = c.campaign_id) AS assets,
      CASE WHEN ticket_url IS NOT NULL THEN json_build_object('key', ticket_key, 'url', ticket_url) END AS ticket`,
    table: sql`campaign_customers c LEFT JOIN LATERAL (
      SELECT created_at, verdict FROM ${MESSAGES} m
      WHERE tenant_id = c.tenant_id AND campaign_id = c.campaign_id AND kind <> 'ticket' AND state <> 'failed'
      ORDER BY created_at DESC LIMIT 1) told ON true`,
    where: isShown(await openFresh(runtime, caller, query.id), query),
    order: sql`${WORST_FIRST}, t.name, t.id`,
  });
  const withTold = ({ toldAt, toldVerdict, ...row }: Row): CampaignCustomerView => ({
    ...row,
    told: toldAt && { at: toldAt, verdict: toldVerdict },
  });
  return { data: data.map(withTold), pagination };
}

/** Adds the names by which each tenant knows its assets. */
export async function withHostnames<Row extends Pick<CampaignAsset, 'tenantId'> & Pick<CampaignAssetView, 'asset'>>(
  { database }: Runtime,
  rows: Row[],
): Promise<(Row & { hostnames: string[] })[]> {
  const namesIn = new Map<string, (assetId: string) => string[]>();
  for (const [tenantId, own] of groupBy(rows, (row) => row.tenantId)) {
    const ids = own.flatMap(({ asset }) => asset?.id ?? []);
    namesIn.set(tenantId, await database.inTenant(tenantId, (db) => hostnamesOf(db, ids)));
  }
  return rows.map((row) => ({ ...row, hostnames: namesIn.get(row.tenantId)?.(row.asset?.id ?? '') ?? [] }));
}

export async function listAssets(
  runtime: Runtime,
  caller: Identity,
  query: VerdictQuery,
): Promise<Page<CampaignAssetView>> {
  const { data, pagination } = await pageFrom<Omit<CampaignAssetView, 'hostnames'> & { tenantId: string }>(
    runtime,
    query,
    {
      columns: sql`t.id AS "tenantId", ${TENANT} AS tenant, c.asset, ${JUDGEMENT}`,
      table: sql`campaign_assets c`,
      where: isShown(await openFresh(runtime, caller, query.id), query),
      order: sql`${WORST_FIRST}, t.name, t.id, c.was_affected DESC, c.asset ->> 'value', c.key`,
    },
  );
  return { data: await withHostnames(runtime, data), pagination };
}

/** Who was told what, and when. Newest first. */
export const listMessages = async (
  runtime: Runtime,
  caller: Identity,
  query: z.output<typeof messageQuery>,
): Promise<Page<CampaignMessageView>> =>
  pageFrom(runtime, query, {
    columns: sql`c.id, ${TENANT} AS tenant, c.kind, recipient, verdict, advisory, c.state, problem, sent_by AS "sentBy", c.created_at AS "createdAt"`,
    table: sql`${MESSAGES} c`,
    where: isShown(await openCampaign(runtime, caller, query.id), query),
    order: sql`c.created_at DESC, recipient, c.id`,
  });
