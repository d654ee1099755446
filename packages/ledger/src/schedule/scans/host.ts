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

const NO_CVES = 'Its software cannot be matched with CVEs until the feed of CVEs has been loaded.';

/** Coverage leaves out the sweep of all ports, since a host is checked without it. A scan that asked for it is not. */
async function sweepGaps(db: TenantDb, assetIds: string[]): Promise<ScanGap[]> {
  const tasks = await db.task.findMany({
    where: { tenantId: db.tenantId, assetId: { in: assetIds }, probe: 'all-ports', problem: { not: null } },
    include: { asset: true },
    distinct: 'assetId',
  });
  return tasks.map(({ asset, problem }) => ({ value: asset.value, cause: 'partial', reason: `All ports: ${problem}` }));
}

/** Whether some hosts, or their ports, run a version that could have CVEs. */
async function showVersions(db: TenantDb, assetIds: string[]): Promise<boolean> {
  const { tenantId } = db;
  const ports = await db.link.findMany({
    where: { tenantId, fromId: { in: assetIds }, relation: 'listensOn', goneAt: null },
  });
  const assetId = { in: [...assetIds, ...ports.map(({ toId }) => toId)] };
  const build = { technology: { cpe: { not: null }, version: { not: '' } } };
  return (await db.technologySighting.count({ where: { tenantId, assetId, build } })) > 0;
}

/** What is not checked in full among a scan's hosts, as they stand now. For one host, that is itself and its addresses. */
export async function gapsOfScan(db: TenantDb, id: string, areCvesLoaded: boolean): Promise<ScanGap[]> {
  const { tenantId } = db;
  const { host, rootAssetId, ports } = await getScan(db, id);
  const page = { page: 1, size: MAX_PAGE_SIZE };
  if (host === null) return (await listGaps(db, { ...page, rootAssetID: [rootAssetId] })).data;

  const unresolved: ScanGap[] = [{ value: host, cause: 'unresolved', reason: GAP_CAUSES.unresolved.text }];
  const asset = await db.asset.findFirst({ where: { tenantId, rootAssetId, value: host, isExposed: true } });
  if (!asset) return unresolved;
  const links = await db.link.findMany({
    where: { tenantId, fromId: asset.id, relation: { in: ['resolvesTo', 'hostedAt'] }, misses: 0 },
  });
  const addresses = await db.asset.findMany({ where: { tenantId, id: { in: links.map(({ toId }) => toId) } } });
  const assetID = [asset, ...addresses].map((one) => one.id);
  // A CDN's address is never scanned for its own sake. That is no gap where the name's sites on it have been.
  const visited = new Set(addresses.filter(({ access }) => allows(access, 'web')).map((address) => address.id));
  const { data } = await listGaps(db, { ...page, assetID });
  const gaps: ScanGap[] = data.filter((gap) => gap.cause !== 'shared' || !visited.has(gap.id));
  if (asset.type === 'domain' && addresses.length + gaps.length === 0) return unresolved;

  if (ports === 'all') gaps.push(...(await sweepGaps(db, assetID)));
  if (!areCvesLoaded && (await showVersions(db, assetID)))
    gaps.push({ value: host, cause: 'partial', reason: NO_CVES });
  return gaps;
}
