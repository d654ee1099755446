import { lockInventory, type TenantDb } from '@foreshore/db';
import { announceFalsePositives } from '@foreshore/ledger/graph';
import { floorForActor, keepingSevereRisks } from '@foreshore/ledger/issues';
import { requireUnlocked } from '@foreshore/ledger/policy';
import { applyScanPolicy } from '@foreshore/ledger/schedule';
import type { Jobs } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { cascadeJob } from '@foreshore/shared/jobs/roots';
import type { AssetSelection } from '@foreshore/shared/schemas/assets';
import { aimedAt, among, type AssetChange, idsOf, selectAssets, type Selected } from '../assets/index.ts';

/** An inventory up to this size is worked out faster than a job starts, so the caller gets the result at once. */
const SMALL_INVENTORY = 2000;

function cannotBeMarked({ value, isRoot, standing }: Selected): string | false {
  if (isRoot) return `${value} is a root asset. Remove it instead.`;
  if (standing === 'candidate') return `${value} is a candidate. Decline it instead.`;
  return standing !== 'inventory' && `${value} is not in the inventory.`;
}

const cannotBeUnmarked = (asset: Selected): string | false =>
  asset.isFalsePositive && !asset.markedFalsePositive
    ? `${asset.value} is a false positive because all that leads to it is. Unset one of its parents.`
    : cannotBeMarked(asset);

/** Has descendants follow the marks that have changed. */
export async function cascadeFalsePositives(tenantDb: TenantDb): Promise<void> {
  const db = await lockInventory(tenantDb);
  const waiting = await db.$executeRaw`
    UPDATE assets SET is_cascading = false WHERE tenant_id = ${db.tenantId}::uuid AND is_cascading`;
  if (waiting > 0) await applyScanPolicy(db);
}

/** The assets themselves change at once, and in a large inventory their descendants follow in the background. */
export async function setFalsePositive(
  tenantDb: TenantDb,
  jobs: Jobs,
  selection: AssetSelection,
  isMarked: boolean,
): Promise<AssetChange> {
  const db = await lockInventory(tenantDb);
  await requireUnlocked(db, 'scope');
  const { tenantId } = db;
  const aimed = aimedAt({ isFalsePositive: !isMarked }, selection);
  const { assets: selected, skipped } = await selectAssets(db, aimed, isMarked ? cannotBeMarked : cannotBeUnmarked);
  const assets = selected.filter(({ markedFalsePositive }) => markedFalsePositive !== isMarked);
  if (assets.length === 0) return { changedIds: [], skipped };

  const action = isMarked ? 'false-positive-set' : 'false-positive-unset';
  await recordEvents(
    db,
    assets.map(({ id }) => ({ action, assetId: id })),
  );

  const isLarge = await db.asset.findFirst({ where: { tenantId }, select: { id: true }, skip: SMALL_INVENTORY });
  // Whether a descendant has a severe issue must be known before the commit.
  const mayWait = isLarge && (!isMarked || (await floorForActor(db)) === undefined);
  await keepingSevereRisks(db, async () => {
    await db.$executeRaw`
      UPDATE assets SET marked_false_positive = ${isMarked}, is_false_positive = ${isMarked}, access = 'none', is_cascading = true
      WHERE ${among(db, assets)}`;
    const flipped = assets.filter(({ isFalsePositive }) => isFalsePositive !== isMarked);
    await announceFalsePositives(db, idsOf(flipped), isMarked);
    if (mayWait) db.afterCommit(() => jobs.enqueue(cascadeJob, { tenantId }));
    else await cascadeFalsePositives(db);
  });
  return { changedIds: idsOf(assets), skipped };
}
