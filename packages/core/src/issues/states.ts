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

/**
 * Its task or the one before it gave up, or the last scan of its root ended without getting that far, as when the host
 * or its name did not answer. What may not be contacted was not tried, and so is not unreachable.
 */
export const isUnreachable = (tenantId: string): Sql => sql`
  i.status <> 'fixed' AND EXISTS (
    SELECT FROM tasks t JOIN assets subject ON subject.tenant_id = t.tenant_id AND subject.id = t.asset_id
    LEFT JOIN (${lastScans(tenantId)}) last_scan ON last_scan.root_asset_id = subject.root_asset_id
    WHERE t.tenant_id = ${tenantId}::uuid AND t.id = i.task_id AND subject.is_exposed
      AND subject.access >= CASE WHEN t.address IS NULL THEN 'passive' ELSE 'web' END::access
      AND (t.outcome = 'failed' AND t.attempts = 0
           OR EXISTS (
             SELECT FROM probes p JOIN tasks earlier ON earlier.probe = p.follows
             WHERE p.id = t.probe AND earlier.tenant_id = t.tenant_id AND earlier.asset_id = t.asset_id
               AND earlier.target = t.target AND earlier.outcome = 'failed' AND earlier.attempts = 0)
           OR t.outcome = 'observed' AND t.due_at IS NULL AND t.observed_at < last_scan.started_at))`;

/** The fix-first action that closes it. */
export const ACTION_ID = sql`coalesce('upgrade:' || i.product, 'fix:' || i.definition_id)`;

export function isFixedBy(actionId: string): Sql {
  const [, kind, name] = /^(upgrade|fix):(.*)$/s.exec(actionId) ?? [];
  if (!kind) return sql`false`;
  return kind === 'upgrade' ? sql`i.product = ${name}` : sql`i.product IS NULL AND i.definition_id = ${name}`;
}
