import { type LockedDb, sql, type Sql } from '@foreshore/db';
import { OUTSIDE } from '@foreshore/shared/graph';

/** A query for the tenants' roots whose location has no agent: `asset_id`, and the location's `name`. */
export const rootsWithoutAgents = (tenantIds: Sql): Sql => sql`
  SELECT asset_id, name FROM roots JOIN locations ON locations.id = location_id
  WHERE roots.tenant_id = ANY(${tenantIds}) AND location_id IS NOT NULL AND attended_until <= now()`;

/** Gives a root's tasks to another location that sees the same side. What is under way at the old one is thrown away. */
export async function relocateTasks(db: LockedDb, rootAssetId: string, locationId: string | null): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  await db.$executeRaw`
    UPDATE tasks SET location_id = ${locationId}::uuid, holder = NULL, attempts = 0
    WHERE tenant_id = ${tenant} AND inside_of = ${OUTSIDE}::uuid AND location_id IS DISTINCT FROM ${locationId}::uuid
      AND asset_id IN (SELECT id FROM assets WHERE tenant_id = ${tenant} AND root_asset_id = ${rootAssetId}::uuid)
      AND probe NOT IN (SELECT id FROM probes WHERE stays_on_server)`;
}
