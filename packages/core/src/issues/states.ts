import { Prisma, sql, type Sql } from '@foreshore/db';
import { RATING_FLOOR, RATINGS } from '@foreshore/shared/severity';
import { ACTIVE_WINDOW, ago } from '@foreshore/shared/time';

// Expressions on `issues i`. Filters, rows and totals all use these, so that they cannot disagree.

export const ratingFor = (score: Sql): Sql =>
  sql`CASE ${Prisma.join(
    RATINGS.map((rating) => sql`WHEN ${score} >= ${Prisma.raw(`${RATING_FLOOR[rating]} THEN '${rating}'`)}`),
    ' ',
  )} END`;

export const RATING = ratingFor(sql`i.score`);

export const IS_NEW = sql`(i.created_at AT TIME ZONE 'UTC')::date >= (i.last_seen_at AT TIME ZONE 'UTC')::date`;

export const IS_OVERDUE = sql`i.status = 'open' AND i.due_at IS NOT NULL AND i.due_at < now()`;

export const isPossiblyFixed = (): Sql => sql`i.status <> 'fixed' AND i.last_seen_at < ${ago(ACTIVE_WINDOW)}`;

/** When the last completed scan of each root began. */
export const lastScans = (tenantId: string): Sql => sql`
  SELECT root_asset_id, max(started_at) AS started_at FROM scans
  WHERE tenant_id = ${tenantId}::uuid AND state = 'completed' GROUP BY root_asset_id`;

/** Under row-level security Postgres cannot tell how rare an enum's value is, but can for a null. */
const GAVE_UP = sql`t.outcome = 'failed' AND t.attempts = 0 AND t.problem IS NOT NULL`;

/**
 * The tasks that gave up, or follow one that did, or that the last scan of their root never got to, as when the host or
 * its name did not answer. What may not be contacted was not tried, and so is not among them.
 */
const unreachableTasks = (tenantId: string, among: Sql): Sql => sql`
  SELECT t.id FROM tasks t
  JOIN assets a ON a.tenant_id = t.tenant_id AND a.id = t.asset_id
  LEFT JOIN (${lastScans(tenantId)}) last_scan ON last_scan.root_asset_id = a.root_asset_id
  WHERE t.tenant_id = ${tenantId}::uuid AND ${among} AND a.is_exposed
    AND a.access >= CASE WHEN t.address IS NULL THEN 'passive'::access ELSE 'web' END
    AND (${GAVE_UP}
         OR t.outcome = 'observed' AND t.due_at IS NULL AND t.observed_at < last_scan.started_at
         OR (t.asset_id, t.target, t.probe) IN (
           SELECT t.asset_id, t.target, follower.id FROM tasks t JOIN probes follower ON follower.follows = t.probe
           WHERE t.tenant_id = ${tenantId}::uuid AND ${among} AND ${GAVE_UP}))`;

/** `assetIds` spares the work for all other assets. */
export function isUnreachable(tenantId: string, assetIds?: string[]): Sql {
  const tasks = unreachableTasks(tenantId, assetIds ? sql`t.asset_id = ANY(${assetIds}::uuid[])` : sql`true`);
  // IS TRUE also makes Postgres work out the tasks once, where a join would tempt it to do so for each issue.
  return sql`i.status <> 'fixed' AND (i.task_id IN (${tasks})) IS TRUE`;
}

/** The same, for a filter that keeps only these: it finds them by their tasks, and reads no other issue. */
export const onlyUnreachable = (tenantId: string): Sql =>
  sql`i.status <> 'fixed' AND i.task_id = ANY(ARRAY(${unreachableTasks(tenantId, sql`true`)}))`;

/** The fix-first action that closes it. */
export const ACTION_ID = sql`coalesce('upgrade:' || i.product, 'fix:' || i.definition_id)`;

export function isFixedBy(actionId: string): Sql {
  const [, kind, name] = /^(upgrade|fix):(.*)$/s.exec(actionId) ?? [];
  if (!kind) return sql`false`;
  return kind === 'upgrade' ? sql`i.product = ${name}` : sql`i.product IS NULL AND i.definition_id = ${name}`;
}
