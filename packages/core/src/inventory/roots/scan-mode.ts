import { lockInventory, type TenantDb } from '@foreshore/db';
import { requireUnlocked } from '@foreshore/ledger/policy';
import { applyScanPolicy } from '@foreshore/ledger/schedule';
import { recordEvents } from '@foreshore/runtime/events';
import type { ScanMode } from '@foreshore/shared/graph';
import type { AssetSelection } from '@foreshore/shared/schemas/assets';
import type { GlobalScanConfig } from '@foreshore/shared/schemas/progress';
import { among, type AssetChange, idsOf, isScannable, selectAssets, type Selected } from '../assets/index.ts';

function hasNoMode(asset: Selected): string | false {
  if (asset.type === 'port') return 'A port always takes the scan mode of its address.';
  return (!isScannable(asset) || asset.isFalsePositive) && `${asset.value} is not scanned, so it has no scan mode.`;
}

export async function setScanMode(
  tenantDb: TenantDb,
  selection: AssetSelection,
  scanMode: ScanMode,
): Promise<AssetChange> {
  const db = await lockInventory(tenantDb);
  await requireUnlocked(db, 'scope');
  const { assets: selected, skipped } = await selectAssets(db, selection, hasNoMode);
  const assets = selected.filter((asset) => asset.scanMode !== scanMode);
  if (assets.length === 0) return { changedIds: [], skipped };

  await db.$executeRaw`UPDATE assets SET scan_mode = ${scanMode}::scan_mode WHERE ${among(db, assets)}`;
  await recordEvents(
    db,
    assets.map(({ id, scanMode: from }) => ({
      action: 'scan-mode-changed',
      assetId: id,
      data: { from, to: scanMode },
    })),
  );
  await applyScanPolicy(db, { assetIds: idsOf(assets) });
  return { changedIds: idsOf(assets), skipped };
}

export async function getGlobalScanConfig(db: TenantDb): Promise<GlobalScanConfig> {
  const { scanMode, pace } = await db.tenant.findUniqueOrThrow({ where: { id: db.tenantId } });
  return { scanMode: scanMode === 'inherit' ? 'active' : scanMode, pace };
}

export async function setGlobalScanConfig(
  tenantDb: TenantDb,
  change: Partial<GlobalScanConfig>,
): Promise<GlobalScanConfig> {
  const db = await lockInventory(tenantDb);
  const from = await getGlobalScanConfig(db);
  if (change.scanMode && change.scanMode !== from.scanMode) await requireUnlocked(db, 'scope');
  await db.tenant.update({ where: { id: db.tenantId }, data: change });
  const to = await getGlobalScanConfig(db);
  if (from.scanMode !== to.scanMode || from.pace !== to.pace)
    await recordEvents(db, [{ action: 'global-scan-config-changed', data: { ...to } }]);
  if (from.scanMode !== to.scanMode) await applyScanPolicy(db);
  return to;
}
