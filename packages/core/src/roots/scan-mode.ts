import { lockInventory, type TenantDb } from '@foreshore/db';
import { conflict, notFound } from '@foreshore/shared/errors';
import type { ScanMode } from '@foreshore/shared/graph';
import { isScannable } from '../assets/index.ts';
import { recordEvents } from '../events/index.ts';
import { applyScanPolicy } from '../scans/index.ts';

export async function setScanMode(db: TenantDb, id: string, scanMode: ScanMode): Promise<void> {
  const where = { tenantId: db.tenantId, id };
  await lockInventory(db);
  const asset = await db.asset.findUnique({ where });
  if (!asset) throw notFound('Asset');
  if (asset.type === 'port') throw conflict('A port always takes the scan mode of its address.');
  if (!isScannable(asset) || asset.isFalsePositive)
    throw conflict(`${asset.value} is not scanned, so it has no scan mode.`);
  if (asset.scanMode === scanMode) return;

  await db.asset.update({ where, data: { scanMode } });
  await recordEvents(db, [{ action: 'scan-mode-changed', assetId: id, data: { from: asset.scanMode, to: scanMode } }]);
  await applyScanPolicy(db);
}
