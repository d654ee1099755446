import type { Asset, Root, TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { proofFor } from '@foreshore/shared/ownership';
import type { AssetView } from '@foreshore/shared/schemas/assets';
import { ACTIVE_WINDOW, ago } from '@foreshore/shared/time';
import { isWildcard } from '@foreshore/shared/values/names';
import { evidenceFor } from './evidence.ts';
import { noIssues, openIssueCounts } from './issue-counts.ts';
import { portIssuesOf } from './port-issues.ts';
import { tagsOf } from './tags.ts';
import { provenanceOf, rootTotals } from './totals.ts';

type Verification = NonNullable<AssetView['rootVerification']>;

const NO_TOTALS = { rootVulnerabilityStats: null, descendantsCount: null, directAndDerivedSubdomainsCount: null };

/** Whether the asset is one that can be scanned in its own right, whatever its mode. */
export function isScannable({
  type,
  value,
  isRoot,
  standing,
  ceiling,
  isExcluded,
}: Pick<Asset, 'type' | 'value' | 'isRoot' | 'standing' | 'ceiling' | 'isExcluded'>): boolean {
  if (isRoot) return true;
  if (standing !== 'inventory' || isExcluded) return false;
  return type === 'domain' ? !isWildcard(value) : ceiling === 'full';
}

/** The flags that lists and graphs share. */
export const flagsOf = (
  asset: Asset,
): Pick<AssetView, 'isRootCandidate' | 'isDependency' | 'isScannable' | 'isActive'> => ({
  isRootCandidate: asset.standing === 'candidate',
  isDependency: asset.standing === 'dependency',
  isScannable: isScannable(asset),
  isActive: asset.lastSeenAt >= ago(ACTIVE_WINDOW),
});

export function approvalOf({ approvedBy, authorisedBy, contractReference, expiresAt }: Root): Verification['approval'] {
  return approvedBy && authorisedBy ? { approvedBy, authorisedBy, contractReference, expiresAt } : null;
}

const verificationOf = (root: Root): Verification => ({
  ...proofFor(root.verificationToken),
  method: root.verificationMethod,
  problem: root.verificationProblem,
  verifiedAt: root.verifiedAt,
  graceEndsAt: root.graceEndsAt,
  approval: approvalOf(root),
});

/** A port's metadata is from when it last answered, so whether it is still open comes from its links. */
function metadataOf(rows: { kind: string; data: unknown }[], isExposed: boolean): AssetView['metadata'] {
  const stored: NonNullable<AssetView['metadata']> = Object.fromEntries(rows.map(({ kind, data }) => [kind, data]));
  return stored.port ? { ...stored, port: { ...stored.port, isOpen: isExposed } } : stored;
}

/** Assets as the API gives them, in the order of `ids`. */
export async function assetViews(db: TenantDb, ids: string[], withMeta: boolean): Promise<AssetView[]> {
  if (ids.length === 0) return [];
  const { tenantId } = db;
  const assets = await db.asset.findMany({
    where: { tenantId, id: { in: ids }, standing: { not: 'unconfirmed' } },
    include: { root: true, metadata: withMeta },
  });
  const idsOf = (test: (asset: Asset) => boolean): string[] => assets.filter(test).map(({ id }) => id);
  const rootIds = unique(assets.flatMap(({ rootAssetId }) => rootAssetId ?? []));
  const owners = await db.asset.findMany({ where: { tenantId, id: { in: rootIds } }, include: { root: true } });
  const ownerOf = new Map(owners.map((owner) => [owner.id, owner]));
  const issueCounts = await openIssueCounts(db, ids);
  const portIssues = await portIssuesOf(db, ids);
  const provenance = await provenanceOf(db, ids);
  const beyondLimit = await db.assetBeyondLimit.findMany({ where: { tenantId, assetId: { in: ids } } });
  const unplaced = new Set(beyondLimit.map(({ assetId }) => assetId));
  const totals = await rootTotals(
    db,
    idsOf(({ isRoot }) => isRoot),
  );
  const evidence = await evidenceFor(
    db,
    idsOf(({ standing }) => standing === 'candidate' || standing === 'declined'),
  );

  const byId = new Map(assets.map((asset) => [asset.id, asset]));
  return ids
    .flatMap((id) => byId.get(id) ?? [])
    .map(({ root, metadata, ...asset }) => {
      const { total, ...vulnerabilityStats } = issueCounts.get(asset.id) ?? noIssues();
      const owner = ownerOf.get(asset.rootAssetId ?? '');
      return {
        ...asset,
        ...flagsOf(asset),
        ...(totals.get(asset.id) ?? NO_TOTALS),
        ...(provenance.get(asset.id) ?? { discoveryMethods: [], foundOnPages: [] }),
        isBeyondLimit: unplaced.has(asset.id),
        isMarkedFalsePositive: asset.markedFalsePositive,
        locked: Boolean(owner?.root?.deletingSince),
        tags: tagsOf({ ...asset, root }),
        rootAsset: owner ?? null,
        rootVerificationStatus: root?.verificationStatus ?? null,
        rootVerification: root && verificationOf(root),
        ...(evidence.get(asset.id) ?? { confidence: null, evidence: [] }),
        directVulnerabilitiesCount: total,
        vulnerabilityStats,
        ...portIssues(asset.id),
        lastActiveAt: asset.lastSeenAt,
        metadata: withMeta ? metadataOf(metadata, asset.isExposed) : undefined,
      };
    });
}
