import { type LockedDb, lockInventory, type TenantDb } from '@foreshore/db';
import { recordAuthorities } from '@foreshore/ledger/authority';
import { isOwn, type ReachChange } from '@foreshore/ledger/graph';
import { withdrawFormerOrigins } from '@foreshore/ledger/origins';
import { requireUnlocked } from '@foreshore/ledger/policy';
import { applyScanPolicy, cancelScans, wakeEngine } from '@foreshore/ledger/schedule';
import type { Jobs } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { forbidden } from '@foreshore/shared/errors';
import { removeRootsJob } from '@foreshore/shared/jobs/roots';
import type { AssetSelection } from '@foreshore/shared/schemas/assets';
import { deleteAssets, notingUnmatched } from '../../triage/issues/removed.ts';
import { aimedAt, among, type AssetChange, idsOf, selectAssets } from '../assets/index.ts';
import { handOverLookalikes } from '../lookalikes/index.ts';

/** Stops the roots' scans now, and has the worker delete what only they led to. */
export async function requestRemoval(
  tenantDb: TenantDb,
  jobs: Jobs,
  selection: AssetSelection,
  mayRemoveClouds = true,
): Promise<AssetChange> {
  const db = await lockInventory(tenantDb);
  await requireUnlocked(db, 'scope');
  const { tenantId } = db;
  const aimed = aimedAt({ isRoot: true }, selection);
  const { assets: roots, skipped } = await selectAssets(db, aimed, ({ isRoot, type, value }) => {
    if (!isRoot) return `${value} is not a root asset. Set it as a false positive instead.`;
    if (type === 'cloud' && !mayRemoveClouds) throw forbidden(`Only an admin may remove the cloud account ${value}.`);
    return false;
  });
  await db.root.updateMany({
    where: { tenantId, assetId: { in: idsOf(roots) } },
    data: { deletingSince: new Date(), nextScanAt: null, recheckAt: null },
  });
  await db.$executeRaw`UPDATE assets SET access = 'none' WHERE ${among(db, roots)}`;
  if (roots.length > 0) await recordAuthorities(db, 'The root was removed.');
  await cancelScans(db, { rootAssetId: { in: idsOf(roots) } });
  await recordEvents(
    db,
    roots.map(({ id }) => ({ action: 'root-asset-removal-started', assetId: id })),
  );
  db.afterCommit(() => jobs.enqueue(removeRootsJob, { tenantId }));
  return { changedIds: idsOf(roots), skipped };
}

/** No root leads to it, or it has lost its place in the inventory. A declined candidate is kept, so that it stays declined. */
const isDropped = ({ before, after }: ReachChange): boolean =>
  after.standing !== 'declined' &&
  (after.rootAssetId === null ||
    (isOwn(before.standing) && after.standing !== before.standing && after.standing !== 'inventory'));

/** Works out the whole tenant again, and deletes what no root leads to any more. */
export async function dropUnreached(db: LockedDb): Promise<void> {
  // A name that another root still links to goes too, and then so does what only that name led to.
  for (let isSettled = false; !isSettled;) {
    const dropped = (await applyScanPolicy(db)).filter(isDropped);
    await deleteAssets(db, idsOf(dropped.map(({ asset }) => asset)));
    isSettled = dropped.every(({ after }) => after.rootAssetId === null);
  }
}

/** Deletes the roots that are waiting for that, and every asset that no other root leads to. `queries` are the webhooks'. */
export async function removeRoots(tenantDb: TenantDb, queries: string[] = []): Promise<void> {
  const { tenantId } = tenantDb;
  const db = await lockInventory(tenantDb);
  const roots = await db.$queryRaw<{ id: string }[]>`
    SELECT asset_id AS id FROM roots WHERE tenant_id = ${tenantId}::uuid AND deleting_since IS NOT NULL`;
  if (roots.length === 0) return;
  const rootIds = idsOf(roots);

  await recordEvents(
    db,
    roots.map(({ id }) => ({ action: 'root-asset-removed', assetId: id })),
  );
  await handOverLookalikes(db, rootIds);
  await notingUnmatched(db, { queries, rootIds }, async () => {
    await db.root.deleteMany({ where: { tenantId, assetId: { in: rootIds } } });
    await db.scan.deleteMany({ where: { tenantId, rootAssetId: { in: rootIds } } });
    await db.$executeRaw`UPDATE assets SET is_root = false, scan_mode = 'inherit' WHERE ${among(db, roots)}`;
    await dropUnreached(db);
  });
  await withdrawFormerOrigins(db);
  await wakeEngine(db);
}
