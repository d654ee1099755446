import { sql, type Sql, type Standing, type TenantDb } from '@foreshore/db';
import type { Probe } from '@foreshore/scanner';
import { type Access, allows } from '@foreshore/shared/graph';
import { addressOf, type Placement, type SubjectAsset, subjectOf } from '@foreshore/shared/scanning/subject';
import { isWildcard } from '@foreshore/shared/values/names';
import type { ScheduledProbe } from '../probe.ts';

export interface PlannedAsset extends SubjectAsset {
  standing: Standing;
  rootAssetId: string | null;
  isIssued: boolean;
}

export interface PlannedTask extends Placement {
  probe: ScheduledProbe;
}

export function accessNeeded({ mode, accepts, asksOrigins }: Probe): Access {
  if (mode === 'passive') return 'passive';
  return accepts === 'site' || asksOrigins ? 'web' : 'full';
}

/** The condition on `assets` for a name that a cloud issued. Its zone is the provider's, so only its sites are checked. */
export const isIssued = ({ tenantId }: TenantDb): Sql =>
  sql`(type = 'domain' AND root_asset_id IN (SELECT asset_id FROM cloud_accounts WHERE tenant_id = ${tenantId}::uuid))`;

/** The assets that meet a condition and may be looked at. */
export function assetsWhere(db: TenantDb, condition: Sql): Promise<PlannedAsset[]> {
  return db.$queryRaw`
    SELECT id, type, value, is_root AS "isRoot", access, standing, root_asset_id AS "rootAssetId",
           ${isIssued(db)} AS "isIssued"
    FROM assets WHERE tenant_id = ${db.tenantId}::uuid AND access <> 'none' AND (${condition})`;
}

/** The task for a probe at a place, if the probe wants it and may have it. */
export function place(probe: Probe, placement: Placement): PlannedTask[] {
  const isWanted = allows(placement.asset.access, accessNeeded(probe)) && (probe.when?.(subjectOf(placement)) ?? true);
  const address = probe.mode === 'active' ? (placement.address ?? addressOf(placement.asset)) : null;
  return isWanted ? [{ ...placement, address, probe }] : [];
}

/** A name gets only the probe that confirms it, until it is among `confirmedIds`. A wildcard or an issued name gets no more. */
export function tasksForAssets(
  probes: readonly Probe[],
  assets: PlannedAsset[],
  confirmedIds: ReadonlySet<string>,
): PlannedTask[] {
  return assets.flatMap((asset) => {
    const isReady =
      asset.type !== 'domain' || (confirmedIds.has(asset.id) && !isWildcard(asset.value) && !asset.isIssued);
    return probes
      .filter(({ accepts, after }) => !after && accepts !== 'site' && accepts.includes(asset.type))
      .filter(({ confirmsNames }) => confirmsNames || (isReady && asset.standing === 'inventory'))
      .flatMap((probe) =>
        (probe.targets ?? ['']).flatMap((target) => place(probe, { asset, target, address: null, site: null })),
      );
  });
}
