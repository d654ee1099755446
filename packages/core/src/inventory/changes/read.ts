import { and, type Event, sql, type Sql, type TenantDb } from '@foreshore/db';
import { DEPARTURES } from '@foreshore/ledger/graph';
import { RATING } from '@foreshore/ledger/issues';
import type { ChangeFilter, ChangeQuery, ChangeSummary, ChangeView } from '@foreshore/shared/schemas/changes';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import { describeEvent, ISSUE_OF_EVENT, peopleBy, REMOVED_ASSET } from '../../triage/issues/index.ts';
import { checkPeriod, sumOf } from '../../triage/statistics/index.ts';
import { assetCondition } from '../assets/filter.ts';
import { hostnamesOf } from '../assets/hostnames.ts';
import { KINDS } from './kinds.ts';

type Row = Pick<Event, 'action' | 'data' | 'actorId' | 'createdAt'> & Pick<ChangeView, 'id' | 'asset' | 'issue'>;

const admits = <T>(wanted: T[] | undefined, value: T): boolean => !wanted?.length || wanted.includes(value);

/** The condition on `events e`. Only what is in the inventory today has changes, unless `withDepartures` adds the issues that left it. */
export function changeCondition(
  db: Pick<TenantDb, 'tenantId'>,
  filter: ChangeFilter,
  { withDepartures = false } = {},
): Sql {
  checkPeriod(filter);
  const kinds = KINDS.filter(({ subject, change }) => admits(filter.subject, subject) && admits(filter.change, change));
  const assets = sql`SELECT a.id FROM assets a WHERE ${assetCondition(db, filter)}`;
  return and(
    sql`e.tenant_id = ${db.tenantId}::uuid AND e.action = ANY(${kinds.map(({ action }) => action)}::text[])`,
    withDepartures
      ? sql`(e.action = ANY(${DEPARTURES}::text[]) OR EXISTS (${assets} AND a.id = e.asset_id))`
      : sql`e.asset_id IN (${assets})`,
    !!filter.assetID?.length && sql`e.asset_id = ANY(${filter.assetID}::uuid[])`,
    filter.start && sql`e.created_at >= ${filter.start}`,
    filter.end && sql`e.created_at <= ${filter.end}`,
  );
}

export async function summariseChanges(db: TenantDb, filter: ChangeFilter): Promise<ChangeSummary> {
  const counts = await db.$queryRaw<{ action: string; count: number }[]>`
    SELECT e.action, count(*)::int AS count FROM events e WHERE ${changeCondition(db, filter)} GROUP BY e.action`;
  const none = { appeared: 0, gone: 0, changed: 0 };
  const summary = { asset: { ...none }, issue: { ...none }, technology: { ...none } };
  for (const { action, subject, change } of KINDS) {
    summary[subject][change] += counts.find((counted) => counted.action === action)?.count ?? 0;
  }
  return summary;
}

/** The event's data, with the certificate that it names by its hash. */
const DATA = sql`CASE e.data ->> 'relation' WHEN 'presents' THEN e.data || jsonb_build_object('certificate', (
  SELECT jsonb_build_object('subject', c.subject, 'names', c.names, 'notAfter', c.not_after)
  FROM assets a JOIN certificates c ON c.tenant_id = a.tenant_id AND c.asset_id = a.id
  WHERE a.tenant_id = e.tenant_id AND a.type = 'ssl' AND a.value = e.data ->> 'value' LIMIT 1)) ELSE e.data END`;

/** Newest first. */
export async function changeViews(db: TenantDb, eventIds: string[]): Promise<ChangeView[]> {
  const rows = await db.$queryRaw<Row[]>`
    SELECT e.id::text, e.action, ${DATA} AS data, e.actor_id AS "actorId", e.created_at AS "createdAt",
      coalesce(${REMOVED_ASSET}, (SELECT json_build_object('id', id, 'type', type, 'value', value) FROM assets
       WHERE tenant_id = e.tenant_id AND id = e.asset_id)) AS asset,
      (SELECT json_build_object('id', i.id, 'name', d.name, 'alertId', d.id, 'rating', ${RATING}, 'kev', i.is_kev)
       FROM ${ISSUE_OF_EVENT} i JOIN definitions d ON d.id = i.definition_id) AS issue
    FROM events e WHERE e.tenant_id = ${db.tenantId}::uuid AND e.id = ANY(${eventIds}::bigint[])
      AND (e.action = 'issue-removed' OR EXISTS (SELECT FROM assets WHERE tenant_id = e.tenant_id AND id = e.asset_id))
    ORDER BY e.id DESC`;
  const personOf = await peopleBy(
    db,
    rows.map(({ actorId }) => actorId),
  );
  const namesOf = await hostnamesOf(
    db,
    rows.map(({ asset }) => asset.id),
  );
  return rows.flatMap((row) =>
    KINDS.filter(({ action }) => action === row.action).map((kind) => ({
      ...row,
      ...kind,
      hostnames: namesOf(row.asset.id),
      text: describeEvent(row),
      actor: personOf(row.actorId),
    })),
  );
}

export async function listChanges(db: TenantDb, query: ChangeQuery): Promise<Page<ChangeView>> {
  const shown = await db.$queryRaw<{ id: string }[]>`
    SELECT e.id::text FROM events e WHERE ${changeCondition(db, query)} ORDER BY e.id DESC LIMIT ${query.size} OFFSET ${offsetOf(query)}`;
  const changes = await changeViews(
    db,
    shown.map(({ id }) => id),
  );
  const counts = Object.values(await summariseChanges(db, query));
  return toPage(
    changes,
    query,
    sumOf(counts, ({ appeared, gone, changed }) => appeared + gone + changed),
  );
}
