import type { Asset, TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { proofFor } from '@foreshore/shared/ownership';
import type { AssetView } from '@foreshore/shared/schemas/assets';
import { ACTIVE_WINDOW, ago } from '@foreshore/shared/time';
import { isWildcard } from '@foreshore/shared/values/names';
import { noIssues, openIssueCounts } from './issue-counts.ts';

/** Whether the asset is one that can be scanned in its own right, whatever its mode. */
export function isScannable({ type, value, isRoot, standing, ceiling }: Asset): boolean {
  if (isRoot) return true;
  if (standing !== 'inventory') return false;
  return type === 'domain' ? !isWildcard(value) : ceiling === 'full';
}

/** Assets as the API gives them, in the order of `ids`. */
export async function assetViews(db: TenantDb, ids: string[], withMeta: boolean): Promise<AssetView[]> {
  const { tenantId } = db;
  const assets = await db.asset.findMany({
    where: { tenantId, id: { in: ids } },
    include: { root: true, metadata: withMeta },
  });
  const rootIds = unique(assets.flatMap(({ rootAssetId }) => rootAssetId ?? []));
  const roots = await db.asset.findMany({ where: { tenantId, id: { in: rootIds } } });
  const issueCounts = await openIssueCounts(db, ids);

  return assets
    .toSorted((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id))
    .map(({ root, metadata, ...asset }) => {
      const { total, ...vulnerabilityStats } = issueCounts.get(asset.id) ?? noIssues();
      return {
        ...asset,
        isRootCandidate: asset.standing === 'candidate',
        isScannable: isScannable(asset),
        isActive: asset.lastSeenAt >= ago(ACTIVE_WINDOW),
        rootAsset: roots.find(({ id }) => id === asset.rootAssetId) ?? null,
        rootVerificationStatus: root?.verificationStatus ?? null,
        rootVerification: root && { ...proofFor(root.verificationToken), problem: root.verificationProblem },
        directVulnerabilitiesCount: total,
        vulnerabilityStats,
        metadata: withMeta ? Object.fromEntries(metadata.map(({ kind, data }) => [kind, data])) : undefined,
      };
    });
}
