import { type Asset, type LockedDb, type TenantDb } from '@foreshore/db';
import { conflict } from '@foreshore/shared/errors';
import { allows } from '@foreshore/shared/graph';
import { MAX_PAGE_SIZE } from '@foreshore/shared/schemas/common';
import { GAP_CAUSES } from '@foreshore/shared/schemas/coverage';
import type { ScanGap, ScanView } from '@foreshore/shared/schemas/scans';
import { listGaps } from '../../coverage/gaps.ts';
import { wakeEngine } from '../due.ts';
import { requirePlanFor } from './allowance.ts';
import { getScan } from './read.ts';

const MAX_UNFINISHED_HOST_SCANS = 100;

/** Queues a scan of one name or address. It does not count as a scan of the root, and does not put the next one off. */
export async function queueHostScan(db: LockedDb, asset: Asset, allPorts: boolean): Promise<ScanView> {
  const { tenantId } = db;
  await requirePlanFor(db, asset, true);
  if (!asset.rootAssetId || !allows(asset.access, 'web'))
    throw conflict(`${asset.value} may not be scanned: its scan mode is not active, or its address is not allowed.`);
  if ((await db.scan.count({ where: { tenantId, host: { not: null }, endedAt: null } })) >= MAX_UNFINISHED_HOST_SCANS)
    throw conflict(`${MAX_UNFINISHED_HOST_SCANS} scans of single hosts are under way. Wait for one to end.`);
  const { id } = await db.scan.create({
    data: { tenantId, rootAssetId: asset.rootAssetId, host: asset.value, allPorts },
  });
  await wakeEngine(db);
  return getScan(db, id);
}

/** What is not checked in full among a scan's hosts, as they stand now. For one host, that is itself and its addresses. */
export async function gapsOfScan(db: TenantDb, id: string): Promise<ScanGap[]> {
  const { tenantId } = db;
  const { host, rootAssetId } = await getScan(db, id);
  const page = { page: 1, size: MAX_PAGE_SIZE };
  if (host === null) return (await listGaps(db, { ...page, rootAssetID: [rootAssetId] })).data;

  const asset = await db.asset.findFirst({ where: { tenantId, rootAssetId, value: host, isExposed: true } });
  const links = await db.link.findMany({
    where: {
      tenantId,
      fromId: { in: asset ? [asset.id] : [] },
      relation: { in: ['resolvesTo', 'hostedAt'] },
      misses: 0,
    },
  });
  const assetID = [asset?.id ?? [], links.map(({ toId }) => toId)].flat();
  const { data } = asset ? await listGaps(db, { ...page, assetID }) : { data: [] };
  // A CDN's address is never scanned for its own sake, and the name's sites on it have been.
  const gaps = data.filter(({ cause }) => cause !== 'shared');
  const hasAddress = asset && (asset.type !== 'domain' || links.length > 0);
  return hasAddress || gaps.length > 0
    ? gaps
    : [{ value: host, cause: 'unresolved', reason: GAP_CAUSES.unresolved.text }];
}
