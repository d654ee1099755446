import type { LockedDb } from '@foreshore/db';
import type { ExclusionRule } from '@foreshore/shared/exclusions';
import { allows } from '@foreshore/shared/graph';
import {
  affectedByAssets,
  affectedByExclusion,
  type ReachChange,
  reassessAll,
  reassessFrom,
} from '../../graph/index.ts';
import { releaseShared } from '../../sightings/index.ts';
import { cancelScans, queueScans } from './queue.ts';

/** What has changed: an exclusion, or the mode or ownership of some assets. */
type Cause = { exclusion: ExclusionRule } | { assetIds: string[] };

const affectedBy = (db: LockedDb, cause: Cause): Promise<string[] | undefined> =>
  'exclusion' in cause ? affectedByExclusion(db, cause.exclusion) : affectedByAssets(db, cause.assetIds);

/**
 * Call it after changing anything that decides what may be scanned. A root that has gained
 * access starts a scan, and one that has lost it all stops. With no `cause`, the whole tenant is worked out again.
 */
export async function applyScanPolicy(db: LockedDb, cause?: Cause): Promise<ReachChange[]> {
  const { tenantId } = db;
  const affected = cause && (await affectedBy(db, cause));
  const changes = await (affected ? reassessFrom(db, affected) : reassessAll(db));
  if (changes.length > 0) await releaseShared(db);
  const roots = changes.filter(({ asset }) => asset.isRoot);

  const started = roots
    .filter(({ before, after }) => !allows(before.access, after.access))
    .map(({ asset }) => asset.id);
  await db.root.updateMany({
    where: { tenantId, assetId: { in: started }, scanEnabledAt: null },
    data: { scanEnabledAt: new Date() },
  });
  await queueScans(db, started);

  const stopped = roots.filter(({ after }) => after.access === 'none').map(({ asset }) => asset.id);
  await db.root.updateMany({ where: { tenantId, assetId: { in: stopped } }, data: { nextScanAt: null } });
  await cancelScans(db, { rootAssetId: { in: stopped } });
  return changes;
}
