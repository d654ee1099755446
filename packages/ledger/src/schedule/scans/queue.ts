import { lockInventory, type Prisma, type Scan, type LockedDb, type TenantDb } from '@foreshore/db';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, notFound } from '@foreshore/shared/errors';
import type { ScanView } from '@foreshore/shared/schemas/scans';
import { isQuietNow, requireUnlocked } from '../../policy/index.ts';
import { PRIORITY, wakeEngine } from '../due.ts';
import { requirePlanFor, rootsWithScansLeft } from './allowance.ts';
import { getScan } from './read.ts';
import { recordScans } from './records.ts';
import { planRescans } from './rescans.ts';

const MAX_UNFINISHED_SCANS = 3;

/** Queues a scan of each root, unless the same one is waiting already. */
export async function queueScans(
  db: LockedDb,
  rootAssetIds: string[],
  { allPorts = false, isScheduled = false } = {},
): Promise<void> {
  if (rootAssetIds.length === 0) return;
  const kind = { tenantId: db.tenantId, allPorts, isScheduled, host: null };
  const waiting = await db.scan.findMany({ where: { ...kind, rootAssetId: { in: rootAssetIds }, state: 'queued' } });
  const covered = new Set(waiting.map(({ rootAssetId }) => rootAssetId));
  const allowed = await rootsWithScansLeft(db, rootAssetIds);
  await db.scan.createMany({
    data: allowed.filter((id) => !covered.has(id)).map((rootAssetId) => ({ ...kind, rootAssetId })),
  });
  await planRescans(db, rootAssetIds);
  await wakeEngine(db);
}

export async function queueScan(db: LockedDb, rootAssetId: string, allPorts = false): Promise<Scan> {
  await queueScans(db, [rootAssetId], { allPorts });
  return db.scan.findFirstOrThrow({
    where: { tenantId: db.tenantId, rootAssetId, allPorts, isScheduled: false, host: null, state: 'queued' },
  });
}

/** Queues the rescans whose time has come. They wait for quiet hours to end, and for a scan of the same root. */
export async function queueDueScans(tenantDb: TenantDb): Promise<void> {
  if (await isQuietNow(tenantDb)) return;
  const db = await lockInventory(tenantDb);
  const due = await db.root.findMany({
    where: {
      tenantId: db.tenantId,
      nextScanAt: { lte: new Date() },
      asset: { scans: { none: { endedAt: null, host: null } } },
    },
  });
  await queueScans(
    db,
    due.map(({ assetId }) => assetId),
    { isScheduled: true },
  );
}

export async function requestScan(
  tenantDb: TenantDb,
  { rootAssetId, ports }: { rootAssetId: string; ports: ScanView['ports'] },
): Promise<ScanView> {
  const { tenantId } = tenantDb;
  const db = await lockInventory(tenantDb);
  const root = await db.root.findFirst({ where: { tenantId, assetId: rootAssetId }, include: { asset: true } });
  if (!root) throw notFound('Root asset');
  if (!root.verifiedAt) throw conflict(`Verify that you own ${root.asset.value} before scanning it.`);
  await requirePlanFor(db, root.asset, (await rootsWithScansLeft(db, [rootAssetId])).length === 0);
  if (root.asset.access === 'none') throw conflict(`Scanning is turned off for ${root.asset.value}.`);
  if ((await db.scan.count({ where: { tenantId, rootAssetId, host: null, endedAt: null } })) >= MAX_UNFINISHED_SCANS) {
    throw conflict(`${root.asset.value} has ${MAX_UNFINISHED_SCANS} scans under way. Wait for one to end.`);
  }
  const { id } = await queueScan(db, rootAssetId, ports === 'all');
  return getScan(db, id);
}

export async function cancelScan(tenantDb: TenantDb, id: string): Promise<ScanView> {
  const db = await lockInventory(tenantDb);
  await requireUnlocked(db, 'schedule');
  await cancelScans(db, { id });
  const scan = await getScan(db, id);
  if (scan.state !== 'cancelled') throw conflict('The scan has already ended.');
  return scan;
}

/** Ends unfinished scans, and drops the work that only they were waiting for. */
export async function cancelScans(db: LockedDb, where: Prisma.ScanWhereInput): Promise<number> {
  const { tenantId } = db;
  const scans = await db.scan.updateManyAndReturn({
    where: { ...where, tenantId, endedAt: null },
    data: { state: 'cancelled', endedAt: new Date() },
  });
  if (scans.length === 0) return 0;

  const scanIds = scans.map(({ id }) => id);
  await recordScans(db, scanIds);
  // Without a holder, the result of a task in flight is thrown away, and so cannot lead to further work.
  await db.$executeRaw`
    WITH dropped AS (
      DELETE FROM scan_items WHERE tenant_id = ${tenantId}::uuid AND scan_id = ANY(${scanIds}::uuid[])
      RETURNING task_id, is_settled
    )
    UPDATE tasks t SET due_at = NULL, attempts = 0, holder = NULL
    WHERE t.tenant_id = ${tenantId}::uuid AND t.id IN (SELECT task_id FROM dropped WHERE NOT is_settled)
      AND t.priority = ${PRIORITY.scan}
      AND NOT EXISTS (
        SELECT FROM scan_items i
        WHERE i.tenant_id = t.tenant_id AND i.task_id = t.id AND NOT i.is_settled AND i.scan_id <> ALL(${scanIds}::uuid[]))`;
  await recordEvents(
    db,
    scans.map(({ id, rootAssetId }) => ({ action: 'scan-cancelled', assetId: rootAssetId, data: { scanId: id } })),
  );
  return scans.length;
}
