import { and, type Scan, sql, type TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { ScanActivity, scanQuery, ScanSchedule, ScanView } from '@foreshore/shared/schemas/scans';
import type { z } from 'zod';
import { isQuietNow } from '../../policy/index.ts';
import { SCAN_SOURCES } from '../dispatch/sources.ts';
import { rootsWithoutAgents } from '../locations.ts';

type Row = Omit<Scan, 'tenantId' | 'failedStarts'> & Pick<ScanView, 'rootAsset' | 'sources' | 'waitsFor'>;

/** Of `scans s`. */
const COLUMNS = sql`
  s.id, s.root_asset_id AS "rootAssetId", s.host, s.all_ports AS "allPorts", s.is_scheduled AS "isScheduled", s.state, s.total, s.settled,
  s.unchecked, s.problem, s.created_at AS "createdAt", s.started_at AS "startedAt", s.ended_at AS "endedAt",
  (SELECT json_build_object('id', id, 'type', type, 'value', value) FROM assets
   WHERE tenant_id = s.tenant_id AND id = s.root_asset_id) AS "rootAsset", ${SCAN_SOURCES} AS sources,
  (SELECT name FROM (${rootsWithoutAgents(sql`ARRAY[s.tenant_id]`)}) roots WHERE s.ended_at IS NULL AND asset_id = s.root_asset_id) AS "waitsFor"`;

async function scanViews(db: TenantDb, scans: Row[]): Promise<ScanView[]> {
  const canBePaused = ({ isScheduled, endedAt }: Row): boolean => isScheduled && endedAt === null;
  const isQuiet = scans.some(canBePaused) && (await isQuietNow(db));
  return scans.map((scan) => ({
    ...scan,
    ports: scan.allPorts ? 'all' : 'top',
    progress: scan,
    isPaused: isQuiet && canBePaused(scan),
  }));
}

export async function getScan(db: TenantDb, id: string): Promise<ScanView> {
  const scans = await db.$queryRaw<Row[]>`
    SELECT ${COLUMNS} FROM scans s WHERE s.tenant_id = ${db.tenantId}::uuid AND s.id = ${id}::uuid`;
  const [view] = await scanViews(db, scans);
  if (!view) throw notFound('Scan');
  return view;
}

export async function listScans(db: TenantDb, query: z.output<typeof scanQuery>): Promise<Page<ScanView>> {
  const source = sql`scans WHERE ${and(
    sql`tenant_id = ${db.tenantId}::uuid`,
    query.rootAssetID && sql`root_asset_id = ${query.rootAssetID}::uuid`,
    query.state && sql`state = ANY(${query.state}::scan_state[])`,
  )}`;
  const count = sql`SELECT count(*)::int AS matches FROM ${source}`;
  const order = sql`ORDER BY created_at DESC, id DESC`;
  const scans = await db.$queryRaw<(Row & { matches: number })[]>`
    SELECT ${COLUMNS}, (${count}) AS matches
    FROM (SELECT * FROM ${source} ${order} LIMIT ${query.size} OFFSET ${offsetOf(query)}) s ${order}`;
  // A page past the end has no row to carry the count.
  const [counted] = scans.length > 0 || query.page === 1 ? scans : await db.$queryRaw<{ matches: number }[]>(count);
  return toPage(await scanViews(db, scans), query, counted?.matches ?? 0);
}

/** A running scan's work by probe, with what is unfinished first. It is empty once the scan has ended. */
export async function scanActivity(db: TenantDb, id: string): Promise<ScanActivity> {
  await getScan(db, id);
  return db.$queryRaw`
    SELECT t.probe, coalesce(min(p.title), t.probe) AS title, count(*)::int AS total,
           count(*) FILTER (WHERE is_settled)::int AS settled,
           count(*) FILTER (WHERE NOT is_settled AND t.holder IS NOT NULL)::int AS running,
           min(t.problem) FILTER (WHERE NOT is_settled AND t.attempts > 0 AND t.tried_at >= s.started_at) AS problem
    FROM scan_items item
    JOIN scans s ON s.tenant_id = item.tenant_id AND s.id = item.scan_id
    JOIN tasks t ON t.tenant_id = item.tenant_id AND t.id = item.task_id
    LEFT JOIN probes p ON p.id = t.probe
    WHERE item.tenant_id = ${db.tenantId}::uuid AND item.scan_id = ${id}::uuid
    GROUP BY t.probe ORDER BY bool_and(is_settled), 2`;
}

export async function scanSchedule(db: TenantDb): Promise<ScanSchedule> {
  const next = await db.root.findFirst({
    where: { tenantId: db.tenantId, nextScanAt: { not: null } },
    include: { asset: true },
    orderBy: { nextScanAt: 'asc' },
  });
  return { isQuiet: await isQuietNow(db), nextScanAt: next?.nextScanAt ?? null, rootAsset: next?.asset ?? null };
}
