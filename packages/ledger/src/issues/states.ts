import { Prisma, sql, type Sql, type Task, type TenantKey } from '@foreshore/db';
import { RATING_FLOOR, RATINGS } from '@foreshore/shared/severity';
import { ACTIVE_WINDOW, ago } from '@foreshore/shared/time';
import { z } from 'zod';

// Expressions on `issues i`. Filters, rows and totals all use these, so that they cannot disagree.

export const ratingFor = (score: Sql): Sql =>
  sql`CASE ${Prisma.join(
    RATINGS.map((rating) => sql`WHEN ${score} >= ${Prisma.raw(`${RATING_FLOOR[rating]} THEN '${rating}'`)}`),
    ' ',
  )} END`;

export const RATING = ratingFor(sql`i.score`);

export const IS_CLOSED = sql`(i.status IN ('fixed', 'withdrawn'))`;

const IS_IMPORTED = sql`EXISTS (
  SELECT FROM sightings WHERE tenant_id = i.tenant_id AND issue_id = i.id AND source IS NOT NULL AND state = 'present')`;

/** What another source reported may not be seen again for months, so it is new for a day. */
export const IS_NEW = sql`((i.created_at AT TIME ZONE 'UTC')::date >= (i.last_seen_at AT TIME ZONE 'UTC')::date
  AND (i.task_id IS NOT NULL OR i.created_at > now() - interval '1 day' OR NOT ${IS_IMPORTED}))`;

export const IS_OVERDUE = sql`i.status = 'open' AND i.due_at IS NOT NULL AND i.due_at < now()`;

/** Another source may look only once a quarter, so its silence suggests nothing. */
export const isPossiblyFixed = (): Sql =>
  sql`NOT ${IS_CLOSED} AND i.last_seen_at < ${ago(ACTIVE_WINDOW)} AND NOT ${IS_IMPORTED}`;

/** When the last completed scan of each root began. */
export const lastScans = (tenantId: TenantKey): Sql => sql`
  SELECT root_asset_id, max(started_at) AS started_at FROM scans
  WHERE tenant_id = ${tenantId}::uuid AND state = 'completed' AND host IS NULL GROUP BY root_asset_id`;

/**
 * True of every one of `tasks t` that is not simply checked, and of a few that are. It is the condition of an index, and
 * has statistics under this very spelling. Triggers mark the tasks that a scan missed.
 */
export const MAY_HAVE_GAP = sql`(
  (t.outcome IS NULL OR t.outcome = 'failed' OR t.outcome = 'refused' OR t.problem IS NOT NULL OR t.unchecked IS NOT NULL
   OR t.observed_at < t.missed_at) IS TRUE)`;

export const uncheckedBy = ({ unchecked }: Pick<Task, 'unchecked'>): Map<string, string> =>
  new Map(Object.entries(z.record(z.string(), z.string()).parse(unchecked ?? {})));

const GAVE_UP = sql`t.outcome = 'failed' AND t.attempts = 0 AND t.problem IS NOT NULL`;

const MAY_BE_CONTACTED = sql`a.is_exposed AND a.access >= CASE WHEN t.address IS NULL THEN 'passive'::access ELSE 'web' END`;

/**
 * The tasks that gave up, or follow one that did, or that the last scan of their root never got to, as when the host or
 * its name did not answer. What may not be contacted was not tried, and so is not among them.
 */
export const unreachableTasks = (tenantId: TenantKey, among: Sql): Sql => sql`
  WITH last_scan AS MATERIALIZED (${lastScans(tenantId)}), gaps AS MATERIALIZED (
    SELECT t.id, t.asset_id, t.probe, t.target, t.address, t.observed_at, ${GAVE_UP} AS gave_up
    FROM tasks t WHERE t.tenant_id = ${tenantId}::uuid AND ${among} AND ${MAY_HAVE_GAP}
      AND (${GAVE_UP} OR t.outcome = 'observed' AND t.due_at IS NULL AND t.observed_at < t.missed_at))
  SELECT t.id FROM (
    SELECT id, asset_id, address, observed_at, gave_up FROM gaps
    UNION ALL
    SELECT t.id, t.asset_id, t.address, t.observed_at, true
    FROM gaps JOIN probes follower ON follower.follows = gaps.probe AND gaps.gave_up
    JOIN tasks t ON t.tenant_id = ${tenantId}::uuid AND t.asset_id = gaps.asset_id AND t.probe = follower.id AND t.target = gaps.target
  ) t
  JOIN assets a ON a.tenant_id = ${tenantId}::uuid AND a.id = t.asset_id
  LEFT JOIN last_scan ON last_scan.root_asset_id = a.root_asset_id
  WHERE ${MAY_BE_CONTACTED} AND (t.gave_up OR t.observed_at < last_scan.started_at)`;

/**
 * The issues that no place is known to have any more, because the last look could not tell. Postgres cannot see how few
 * they are, and without the offset it would read every sighting.
 */
const inDoubt = (tenantId: TenantKey): Sql => sql`
  SELECT issue_id FROM sightings s WHERE tenant_id = ${tenantId}::uuid AND state = 'unknown'
    AND NOT EXISTS (SELECT FROM sightings WHERE tenant_id = s.tenant_id AND issue_id = s.issue_id AND state = 'present' OFFSET 0)`;

/** `assetIds`, an array, spares the work for all other assets. */
export function isUnreachable(tenantId: TenantKey, assetIds?: Sql): Sql {
  const tasks = unreachableTasks(tenantId, assetIds ? sql`t.asset_id = ANY(${assetIds})` : sql`true`);
  // IS TRUE also makes Postgres work out the tasks once, where a join would tempt it to do so for each issue.
  return sql`NOT ${IS_CLOSED} AND (i.task_id IN (${tasks}) OR EXISTS (${inDoubt(tenantId)} AND issue_id = i.id)) IS TRUE`;
}

/** The same, for a filter that keeps only these: it finds them by their tasks, and reads no other issue. */
export const onlyUnreachable = (tenantId: TenantKey): Sql =>
  sql`NOT ${IS_CLOSED}
      AND (i.task_id = ANY(ARRAY(${unreachableTasks(tenantId, sql`true`)})) OR i.id = ANY(ARRAY(${inDoubt(tenantId)})))`;

/** The fix-first action that closes it. */
export const ACTION_ID = sql`coalesce('upgrade:' || i.product, 'fix:' || i.definition_id)`;

/** The products that some actions upgrade, or the definitions that they fix. */
const namedBy = (actionIds: string[], kind: 'upgrade:' | 'fix:'): string[] =>
  actionIds.filter((id) => id.startsWith(kind)).map((id) => id.slice(kind.length));

export function isFixedBy(actionId: string): Sql {
  const [[product], [definitionId]] = [namedBy([actionId], 'upgrade:'), namedBy([actionId], 'fix:')];
  if (product !== undefined) return sql`i.product = ${product}`;
  return definitionId === undefined ? sql`false` : sql`i.product IS NULL AND i.definition_id = ${definitionId}`;
}

/** It uses no index, and spares a long list the making of each issue's `ACTION_ID`. */
export const isFixedByAny = (actionIds: string[]): Sql => sql`
  CASE WHEN i.product IS NULL THEN i.definition_id = ANY(${namedBy(actionIds, 'fix:')}::text[])
       ELSE i.product = ANY(${namedBy(actionIds, 'upgrade:')}::text[]) END`;
