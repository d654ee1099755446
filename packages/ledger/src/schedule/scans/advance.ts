import { type Database, databaseProblemIn, type LockedDb, lockInventory, type Scan, sql } from '@foreshore/db';
import { recordEvents } from '@foreshore/runtime/events';
import type { Probe } from '@foreshore/scanner';
import { seconds } from '@foreshore/shared/time';
import { countAuthorisedScan } from '../../authority/index.ts';
import { wakeEngine } from '../due.ts';
import { type RunningScan, schedule } from '../tasks/add.ts';
import { assetsWhere, isIssued, tasksForAssets } from '../tasks/placements.ts';
import { MAX_ATTEMPTS } from '../timing.ts';
import { recordHosts, recordScans } from './records.ts';

/** Thousands of roots may fall due together. Their scans start in several transactions, so that others get the lock. */
const STARTS_AT_ONCE = { count: 200, time: seconds(1) };

/** A scan begins with its root and the names under it. Addresses follow from fresh answers, never from old ones. */
async function begin(db: LockedDb, probes: readonly Probe[], scanId: string): Promise<void> {
  const [scan] = await db.$queryRaw<[RunningScan]>`
    UPDATE scans SET state = 'running', started_at = clock_timestamp(), problem = NULL
    WHERE tenant_id = ${db.tenantId}::uuid AND id = ${scanId}::uuid
    RETURNING id, root_asset_id AS "rootAssetId", host, all_ports AS "allPorts", started_at AS "startedAt"`;
  await recordScans(db, [scan.id]);
  const isSeed = scan.host ? sql`value = ${scan.host}` : sql`(is_root OR type = 'domain') AND NOT ${isIssued(db)}`;
  const seeds = await assetsWhere(db, sql`root_asset_id = ${scan.rootAssetId}::uuid AND ${isSeed}`);
  const roots = new Set(seeds.filter(({ isRoot }) => isRoot).map(({ id }) => id));
  await schedule(db, tasksForAssets(probes, seeds, roots), scan);
  await countAuthorisedScan(db, scan.rootAssetId, scan.startedAt);
  await recordEvents(db, [{ action: 'scan-started', assetId: scan.rootAssetId, data: { scanId: scan.id } }]);
}

/** Completes the scans that owe nothing. */
export async function completeScans(db: LockedDb): Promise<void> {
  const { tenantId } = db;
  const completed = await db.$queryRaw<Pick<Scan, 'id' | 'rootAssetId' | 'host' | 'total' | 'unchecked'>[]>`
    UPDATE scans s SET state = 'completed', ended_at = clock_timestamp(), total = settled
    WHERE tenant_id = ${tenantId}::uuid AND ended_at IS NULL AND state = 'running'
      AND NOT EXISTS (SELECT FROM scan_items WHERE tenant_id = s.tenant_id AND scan_id = s.id AND NOT is_settled)
    RETURNING id, root_asset_id AS "rootAssetId", host, total, unchecked`;
  if (completed.length === 0) return;

  for (const { id, rootAssetId, total, unchecked } of completed) {
    await db.$executeRaw`
      WITH done AS (DELETE FROM scan_items WHERE tenant_id = ${tenantId}::uuid AND scan_id = ${id}::uuid RETURNING task_id)
      UPDATE assets SET total_scans = total_scans + 1
      WHERE tenant_id = ${tenantId}::uuid
        AND id IN (SELECT asset_id FROM tasks WHERE tenant_id = ${tenantId}::uuid AND id IN (SELECT task_id FROM done))`;
    await recordEvents(db, [
      { action: 'scan-completed', assetId: rootAssetId, data: { scanId: id, total, unchecked } },
    ]);
  }
  await recordScans(
    db,
    completed.map(({ id }) => id),
  );
  const ofRoots = completed.filter(({ host }) => host === null);
  if (ofRoots.length > 0) await recordHosts(db, ofRoots);
}

/** Says on the scan why it has not started. After a few tries it has failed, and the root's next scan is tried as usual. */
async function noteFailedStart(db: LockedDb, scanId: string, error: unknown): Promise<void> {
  const { tenantId } = db;
  const problem = `It could not start. ${databaseProblemIn(error) ?? "The worker's log has the cause."}`;
  const [scan] = await db.scan.updateManyAndReturn({
    where: { tenantId, id: scanId, state: 'queued' },
    data: { problem, failedStarts: { increment: 1 } },
  });
  if (!scan || scan.failedStarts < MAX_ATTEMPTS) return;
  await db.scan.update({ where: { tenantId, id: scanId }, data: { state: 'failed', endedAt: new Date() } });
  await recordScans(db, [scanId]);
  await recordEvents(db, [
    { action: 'scan-failed', level: 'error', assetId: scan.rootAssetId, data: { scanId, problem } },
  ]);
}

/** Begins some of a tenant's queued scans, and completes those that have nothing left. */
export async function advanceScans(database: Database, tenantId: string, probes: readonly Probe[]): Promise<void> {
  const locked = (work: (db: LockedDb) => Promise<void>): Promise<void> =>
    database.inTenant(tenantId, async (db) => work(await lockInventory(db)));
  let startingId: string | undefined;

  await locked(async (db) => {
    const until = performance.now() + STARTS_AT_ONCE.time;
    const queued = await db.scan.findMany({
      where: { tenantId, endedAt: null, state: 'queued' },
      orderBy: [{ failedStarts: 'asc' }, { createdAt: 'asc' }],
      take: STARTS_AT_ONCE.count,
    });
    for (const scan of queued) {
      startingId = scan.id;
      await begin(db, probes, scan.id);
      startingId = undefined;
      if (performance.now() > until) break;
    }
    await completeScans(db);
    if (queued.length > 0) await wakeEngine(db);
  }).catch(async (error: unknown) => {
    const scanId = startingId;
    if (scanId) await locked((db) => noteFailedStart(db, scanId, error));
    throw error;
  });
}
