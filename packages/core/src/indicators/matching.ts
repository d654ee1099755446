import type { Prisma, TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { ago, days } from '@foreshore/shared/time';
import { CAPTURE_PERIODS } from '@foreshore/shared/traffic';
import type { Runtime } from '../runtime/index.ts';
import { markAllTraffic, pruneTraffic } from '../traffic/index.ts';
import { matchListings } from './listings.ts';

/** Each step is a transaction of its own. A tenant that fails holds up no other. */
async function forTenants(
  { database, log }: Runtime,
  signal: AbortSignal,
  where: Prisma.TenantWhereInput,
  ...steps: ((db: TenantDb) => Promise<unknown>)[]
): Promise<void> {
  let failures = 0;
  for (const { id } of await systemDb(database).tenant.findMany({ where, select: { id: true } })) {
    signal.throwIfAborted();
    for (const step of steps) {
      await database.inTenant(id, step).catch((error: unknown) => {
        log.error({ err: error, tenantId: id }, 'Could not match a tenant against the indicators');
        failures++;
      });
    }
  }
  if (failures > 0) throw new Error('The indicators are stored, but matching them failed; see the log');
}

/** Matches every tenant's traffic and assets against the indicators as they now are. */
export const matchIndicators = (runtime: Runtime, signal: AbortSignal): Promise<void> =>
  forTenants(runtime, signal, {}, matchListings, markAllTraffic);

/** Matches the assets of the tenants that have new ones, or whose scans have ended, since a moment. */
export async function matchNewAssets(runtime: Runtime, signal: AbortSignal, since: Date): Promise<void> {
  const db = systemDb(runtime.database);
  if ((await db.indicator.count({ take: 1 })) === 0) return;
  const changed = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM tenants t WHERE EXISTS (
      SELECT FROM events WHERE tenant_id = t.id AND created_at >= ${since}
        AND action IN ('root-asset-added', 'asset-discovered', 'scan-completed'))`;
  await forTenants(runtime, signal, { id: { in: changed.map(({ id }) => id) } }, matchListings);
}

/** Removes the traffic and the indicators that have had their time, and notes which listings still hold. */
export async function pruneMonitoring(runtime: Runtime, signal: AbortSignal): Promise<void> {
  const { database, settings } = runtime;
  const keptFor = Math.max(days(settings.TRAFFIC_RETENTION_DAYS), CAPTURE_PERIODS['30d']);
  const { count } = await systemDb(database).indicator.deleteMany({ where: { expiresAt: { lt: ago(keptFor) } } });
  await forTenants(runtime, signal, {}, matchListings, async (db) => {
    if ((await pruneTraffic(db, settings)) || count > 0) await markAllTraffic(db);
  });
}
