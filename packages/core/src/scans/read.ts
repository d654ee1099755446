import type { Asset, Scan, TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { ScanActivity, scanQuery, ScanSchedule, ScanView } from '@foreshore/shared/schemas/scans';
import type { z } from 'zod';
import { isQuietNow } from '../policy/index.ts';

async function scanViews(db: TenantDb, scans: (Scan & { rootAsset: Asset })[]): Promise<ScanView[]> {
  const canBePaused = ({ isScheduled, endedAt }: Scan): boolean => isScheduled && endedAt === null;
  const isQuiet = scans.some(canBePaused) && (await isQuietNow(db));
  return scans.map((scan) => ({
    ...scan,
    ports: scan.allPorts ? 'all' : 'top',
    progress: scan,
    isPaused: isQuiet && canBePaused(scan),
  }));
}

export async function getScan(db: TenantDb, id: string): Promise<ScanView> {
  const scans = await db.scan.findMany({ where: { tenantId: db.tenantId, id }, include: { rootAsset: true } });
  const [view] = await scanViews(db, scans);
  if (!view) throw notFound('Scan');
  return view;
}

export async function listScans(db: TenantDb, query: z.output<typeof scanQuery>): Promise<Page<ScanView>> {
  const where = { tenantId: db.tenantId, rootAssetId: query.rootAssetID, state: query.state && { in: query.state } };
  const scans = await db.scan.findMany({
    where,
    include: { rootAsset: true },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    skip: offsetOf(query),
    take: query.size,
  });
  return toPage(await scanViews(db, scans), query, await db.scan.count({ where }));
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
