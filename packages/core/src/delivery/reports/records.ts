import { and, pageOfIds, type Report, sql, type Sql, type TenantDb } from '@foreshore/db';
import { conflict } from '@foreshore/shared/errors';
import type { Span } from '@foreshore/shared/periods';
import { type Page, type Paging, toPage } from '@foreshore/shared/schemas/common';
import { GAP_CAUSES } from '@foreshore/shared/schemas/coverage';
import { type HostRecordView, reportParams, type ScanRecordView } from '@foreshore/shared/schemas/reports';
import { periodsOf } from './period.ts';

/** Which records an attestation is made from. A root may have been removed since. */
export interface RecordScope extends Span {
  rootAssetIds?: string[];
}

export function recordScopeOf(report: Report): RecordScope {
  const periods = periodsOf(report);
  if (report.type !== 'attestation' || !periods) throw conflict('Only an attestation lists the records of scans.');
  return { ...periods.current, rootAssetIds: reportParams.parse(report.params).filter.rootAssetId };
}

/** `scan_records s` with a WHERE clause. A scan belongs to the period in which it ended. */
export const scansIn = ({ tenantId }: TenantDb, { from, to, rootAssetIds }: RecordScope): Sql =>
  sql`scan_records s WHERE ${and(
    sql`s.tenant_id = ${tenantId}::uuid AND s.ended_at >= ${from} AND s.ended_at < ${to}`,
    rootAssetIds && sql`s.root_asset_id = ANY(${rootAssetIds}::uuid[])`,
  )}`;

/** The scans of the period that `host_records h` stands for. */
export const scansOfHost = (db: TenantDb, scope: RecordScope): Sql => sql`
  ${scansIn(db, scope)} AND s.root_asset_id = h.root_asset_id AND s.hosts IS NOT NULL
    AND s.ended_at >= h.since AND s.ended_at < coalesce(h.until, 'infinity')`;

/** Of `scan_records s`. */
export const LOCATIONS = sql`ARRAY(SELECT DISTINCT jsonb_path_query(s.sources, '$[*].location ? (@ != null)') #>> '{}' ORDER BY 1)`;
export const SOURCE_ADDRESSES = sql`ARRAY(SELECT DISTINCT jsonb_path_query(s.sources, '$[*].addresses[*]') #>> '{}' ORDER BY 1)`;

/** Newest first. */
export async function listScanRecords(db: TenantDb, scope: RecordScope, paging: Paging): Promise<Page<ScanRecordView>> {
  const list = { source: scansIn(db, scope), id: sql`s.id`, sortKeys: { endedAt: sql`s.ended_at` } };
  const { ids, total } = await pageOfIds(db, list, { ...paging, orderBy: '-endedAt' });
  const rows = await db.$queryRaw<ScanRecordView[]>`
    SELECT id, root, state, problem, started_at AS "startedAt", ended_at AS "endedAt", is_scheduled AS "isScheduled",
           port_count AS "portCount", hosts, hosts_checked AS "hostsChecked", is_inside AS "isInside", authorisation,
           ${LOCATIONS} AS locations, ${SOURCE_ADDRESSES} AS "sourceAddresses"
    FROM scan_records s WHERE tenant_id = ${db.tenantId}::uuid AND id = ANY(${ids}::uuid[]) ORDER BY ended_at DESC, id DESC`;
  return toPage(rows, paging, total);
}

export const withReason = <Row extends Pick<HostRecordView, 'cause' | 'reason'>>(row: Row): Row => ({
  ...row,
  reason: row.reason ?? (row.cause && GAP_CAUSES[row.cause].text),
});

/** A row for each host and each run of scans that found it the same. */
export async function listHostRecords(db: TenantDb, scope: RecordScope, paging: Paging): Promise<Page<HostRecordView>> {
  const isOwn = sql`h.tenant_id = ${db.tenantId}::uuid`;
  const scans = scansOfHost(db, scope);
  const source = sql`host_records h WHERE ${isOwn} AND EXISTS (SELECT FROM ${scans} OFFSET 0)`;
  const list = { source, id: sql`h.id`, sortKeys: { host: [sql`h.host`, sql`h.since`] } };
  const { ids, total } = await pageOfIds(db, list, { ...paging, orderBy: 'host' });
  const rows = await db.$queryRaw<HostRecordView[]>`
    SELECT host, hostnames, open_ports AS "openPorts", cause, reason, seen.*
    FROM host_records h, LATERAL (
      SELECT min(root) AS root, count(*)::int AS scans, min(ended_at) AS "firstScanAt", max(ended_at) AS "lastScanAt" FROM ${scans}) seen
    WHERE ${isOwn} AND id = ANY(${ids}::uuid[]) ORDER BY host, since, id`;
  return toPage(rows.map(withReason), paging, total);
}
