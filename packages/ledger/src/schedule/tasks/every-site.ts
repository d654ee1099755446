import { lockInventory, sql, type Sql, type TenantDb } from '@foreshore/db';
import { PRIORITY, wakeEngine } from '../due.ts';

/** The condition on `tasks s` and its `assets host`: the site answered this probe, and is still at that address. */
export const isLiveSite = (probe: string): Sql => sql`
  s.probe = ${probe} AND s.outcome = 'observed' AND host.access >= 'web'
  AND (host.value = s.address OR EXISTS (
    SELECT FROM links l JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.to_id
    WHERE l.tenant_id = s.tenant_id AND l.from_id = s.asset_id AND l.relation IN ('resolvesTo', 'hostedAt')
      AND l.misses = 0 AND a.value = s.address))
  AND NOT EXISTS (SELECT FROM assets WHERE tenant_id = s.tenant_id AND value = s.target AND inside_of = s.inside_of AND NOT is_exposed)`;

/**
 * Makes a follower due, outside any scan, on every live site of the probe that it follows, and returns its tasks. A run
 * that is under way is marked as a retest is, so that another comes after it. An urgent run is a retest everywhere.
 */
export async function runOnEverySite(
  db: TenantDb,
  { id, follows }: { id: string; follows: string },
  { isUrgent = false } = {},
): Promise<string[]> {
  await lockInventory(db);
  const tasks = await db.$queryRaw<{ id: string }[]>`
    INSERT INTO tasks AS t (tenant_id, asset_id, probe, target, address, site, inside_of, location_id, lane, priority, due_at, retest_at)
    SELECT s.tenant_id, s.asset_id, ${id}, s.target, s.address, s.site, s.inside_of, s.location_id, s.lane,
           ${isUrgent ? PRIORITY.retest : PRIORITY.scan}::int, now(), CASE WHEN ${isUrgent} THEN clock_timestamp() END
    FROM tasks s JOIN assets host ON host.tenant_id = s.tenant_id AND host.id = s.asset_id
    WHERE s.tenant_id = ${db.tenantId}::uuid AND ${isLiveSite(follows)}
    ON CONFLICT (tenant_id, asset_id, probe, target) DO UPDATE
    SET due_at = least(t.due_at, now()), priority = least(t.priority, excluded.priority),
        address = excluded.address, site = excluded.site, lane = excluded.lane, location_id = excluded.location_id,
        retest_at = CASE WHEN t.holder IS NULL THEN coalesce(excluded.retest_at, t.retest_at) ELSE clock_timestamp() END
    RETURNING t.id`;
  await wakeEngine(db);
  return tasks.map((task) => task.id);
}
