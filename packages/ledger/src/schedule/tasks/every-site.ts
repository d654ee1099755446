import { lockInventory, type TenantDb } from '@foreshore/db';
import type { Probe } from '@foreshore/scanner';
import { PRIORITY, wakeEngine } from '../due.ts';

/**
 * Makes a follower due, outside any scan, on every site that answered the probe that it follows and is still at that
 * address. A run that is under way is marked as a retest is, so that another comes after it.
 */
export async function runOnEverySite(db: TenantDb, { id, after }: Probe): Promise<void> {
  await lockInventory(db);
  await db.$executeRaw`
    INSERT INTO tasks AS t (tenant_id, asset_id, probe, target, address, site, inside_of, location_id, lane, priority, due_at)
    SELECT s.tenant_id, s.asset_id, ${id}, s.target, s.address, s.site, s.inside_of, s.location_id, s.lane, ${PRIORITY.scan}::int, now()
    FROM tasks s JOIN assets host ON host.tenant_id = s.tenant_id AND host.id = s.asset_id
    WHERE s.tenant_id = ${db.tenantId}::uuid AND s.probe = ${after?.probe.id} AND s.outcome = 'observed' AND host.access >= 'web'
      AND (host.value = s.address OR EXISTS (
        SELECT FROM links l JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.to_id
        WHERE l.tenant_id = s.tenant_id AND l.from_id = s.asset_id AND l.relation IN ('resolvesTo', 'hostedAt')
          AND l.misses = 0 AND a.value = s.address))
    ON CONFLICT (tenant_id, asset_id, probe, target) DO UPDATE
    SET due_at = least(t.due_at, now()), priority = least(t.priority, excluded.priority),
        address = excluded.address, site = excluded.site, lane = excluded.lane, location_id = excluded.location_id,
        retest_at = CASE WHEN t.holder IS NULL THEN t.retest_at ELSE clock_timestamp() END`;
  await wakeEngine(db);
}
