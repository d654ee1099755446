import { type Asset, type LockedDb, lockInventory, type TenantDb } from '@foreshore/db';
import { queueHostScan, requestScan } from '@foreshore/ledger/schedule';
import { conflict, invalid } from '@foreshore/shared/errors';
import type { AssetKey } from '@foreshore/shared/graph';
import type { NewScan, ScanView } from '@foreshore/shared/schemas/scans';
import { canonicalAddress, familyOf } from '@foreshore/shared/values/addresses';
import { canonicalName, hostIn, isWildcard } from '@foreshore/shared/values/names';
import { storeMembers } from './members.ts';
import { finderAmong, rootsOf } from './standings.ts';

function readHost(text: string): AssetKey | undefined {
  const host = hostIn(text);
  const address = canonicalAddress(host.replace(/^([\d.]+):\d+$/, '$1'));
  if (address) return { type: familyOf(address), value: address };
  const name = canonicalName(host);
  return name && !isWildcard(name) ? { type: 'domain', value: name } : undefined;
}

/** A host that is not known yet, such as one that was deployed a moment ago, is added to its root. */
async function assetFor(db: LockedDb, key: AssetKey): Promise<Asset> {
  const { tenantId } = db;
  const verified = await db.root.findMany({ where: { tenantId, verifiedAt: { not: null }, deletingSince: null } });
  const rootAssetId = { in: verified.map(({ assetId }) => assetId) };
  const where = { tenantId, ...key, standing: 'inventory', rootAssetId } as const;
  const [known, twin] = await db.asset.findMany({ where });
  if (twin) throw conflict(`${key.value} is known at more than one location. Scan its root asset instead.`);
  if (known) return known;

  const root = finderAmong((await rootsOf(db)).filter(({ isVerified }) => isVerified))(key);
  if (!root) throw conflict(`${key.value} lies under no verified root asset. Add its domain or range, and verify it.`);
  const [added] = await storeMembers(db, [{ ...key, rootId: root.id }]);
  return db.asset.findFirstOrThrow({ where: { tenantId, id: added?.id } });
}

/** Scans a root, or one host under a root. */
export async function startScan(tenantDb: TenantDb, { rootAssetId, host, ports }: NewScan): Promise<ScanView> {
  if (rootAssetId && !host) return requestScan(tenantDb, { rootAssetId, ports });
  if (rootAssetId || !host) throw invalid('rootAssetId', 'Give either rootAssetId or host.');
  const key = readHost(host);
  if (!key) throw invalid('host', 'Give one host name or address, such as www.example.com.');

  const db = await lockInventory(tenantDb);
  const asset = await assetFor(db, key);
  if (asset.isExcluded || asset.isFalsePositive)
    throw conflict(`${asset.value} is ${asset.isExcluded ? 'excluded' : 'a false positive'}, so it is not scanned.`);
  return queueHostScan(db, asset, ports === 'all');
}
