import type { Scan, TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { scanQuery, ScanView } from '@foreshore/shared/schemas/scans';
import type { z } from 'zod';

export const scanView = (scan: Scan): ScanView => ({ ...scan, ports: scan.allPorts ? 'all' : 'top', progress: scan });

export async function getScan(db: TenantDb, id: string): Promise<ScanView> {
  const scan = await db.scan.findUnique({ where: { tenantId: db.tenantId, id } });
  if (!scan) throw notFound('Scan');
  return scanView(scan);
}

export async function listScans(db: TenantDb, query: z.output<typeof scanQuery>): Promise<Page<ScanView>> {
  const where = { tenantId: db.tenantId, rootAssetId: query.rootAssetID };
  const orderBy = [{ createdAt: 'desc' } as const, { id: 'desc' } as const];
  const scans = await db.scan.findMany({ where, orderBy, skip: offsetOf(query), take: query.size });
  return toPage(scans.map(scanView), query, await db.scan.count({ where }));
}
