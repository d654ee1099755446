import { randomUUID } from 'node:crypto';
import { type Asset, type LockedDb, Prisma, type Root } from '@foreshore/db';
import { conflict } from '@foreshore/shared/errors';
import { dropUnreached, requireRoomFor } from '../inventory/roots/index.ts';

/** The columns that tie what scans saw to an asset. What people said of it, such as its groups, is not among them. */
const SEEN = [
  ['asset_metadata', 'asset_id'],
  ['events', 'asset_id'],
  ['issues', 'asset_id'],
  ['links', 'from_id'],
  ['links', 'to_id'],
  ['listings', 'asset_id'],
  ['scans', 'root_asset_id'],
  ['screenshots', 'asset_id'],
  ['tasks', 'asset_id'],
  ['technology_sightings', 'asset_id'],
  ['web_pages', 'asset_id'],
] as const;

async function handOver(db: LockedDb, fromId: string, toId: string): Promise<void> {
  for (const [table, name] of SEEN) {
    const column = Prisma.raw(name);
    await db.$executeRaw`
      UPDATE ${Prisma.raw(table)} SET ${column} = ${toId}::uuid WHERE tenant_id = ${db.tenantId}::uuid AND ${column} = ${fromId}::uuid`;
  }
}

async function hasResults(db: LockedDb, rootAssetId: string): Promise<boolean> {
  const isResult = [{ isRoot: false, standing: 'inventory' as const }, { issues: { some: {} } }];
  return (await db.asset.findFirst({ where: { tenantId: db.tenantId, rootAssetId, OR: isResult } })) !== null;
}

/**
 * Moves a root to where it is seen from elsewhere. It keeps its id. What was seen of it so far stays where it was seen,
 * under a copy of the root that is turned off, and comes back to the root if that is moved back.
 */
export async function moveAcross(
  db: LockedDb,
  { asset, ...root }: Root & { asset: Asset },
  insideOf: string,
): Promise<void> {
  const { tenantId } = db;
  const { id, type, value } = asset;
  const there = await db.asset.findFirst({ where: { tenantId, type, value, insideOf } });
  if (there?.standing === 'inventory' && !(there.isRoot && there.scanMode === 'disabled'))
    throw conflict(`${value} is an asset there already.`);
  const isWorthKeeping = await hasResults(db, id);

  // The three take each other's keys, so one first steps aside.
  if (there) await db.asset.update({ where: { id: there.id }, data: { insideOf: randomUUID() } });
  const { confirmedAt = null, misses = 0, totalScans = 0, lastScannedAt = null, wasContacted = false } = there ?? {};
  const seen = { confirmedAt, misses, totalScans, lastScannedAt, wasContacted, accessLimit: 'full' as const };
  await db.asset.update({ where: { id }, data: { ...seen, insideOf } });
  const copy = await db.asset.create({
    data: { ...asset, id: randomUUID(), isRoot: isWorthKeeping, scanMode: 'disabled' },
  });

  await handOver(db, id, copy.id);
  if (there) {
    await handOver(db, there.id, id);
    await db.asset.delete({ where: { id: there.id } });
  }
  if (isWorthKeeping) {
    await requireRoomFor(db, 1);
    await db.root.create({ data: { ...root, assetId: copy.id, nextScanAt: null } });
  } else {
    await db.$executeRaw`UPDATE events SET asset_id = ${id}::uuid WHERE tenant_id = ${tenantId}::uuid AND asset_id = ${copy.id}::uuid`;
    await db.asset.delete({ where: { id: copy.id } });
  }
  await dropUnreached(db);
}
