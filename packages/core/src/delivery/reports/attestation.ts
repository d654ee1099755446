import { and, sql, type TenantDb } from '@foreshore/db';
import { monthStart } from '@foreshore/shared/periods';
import { type HostRecordView, RECORD_MONTHS, type ScanRecordView } from '@foreshore/shared/schemas/reports';
import {
  listScanRecords,
  LOCATIONS,
  type RecordScope,
  scansIn,
  scansOfHost,
  SOURCE_ADDRESSES,
  withReason,
} from './records.ts';

// The CSV files have every row.
const MAX_ROWS = 100;
const MAX_HOSTS = 400;
const MAX_SCANS = 60;

/** A longer time without a completed scan is listed as a gap. It allows for a weekly scan that starts late. */
export const LONGEST_PAUSE_DAYS = 8;

type Moment = Date | string;

export interface Shown<Row> {
  shown: Row[];
  total: number;
}

/** The scans of one root under one authorisation, from one place. */
interface Series extends Pick<ScanRecordView, 'root' | 'authorisation' | 'locations' | 'sourceAddresses' | 'isInside'> {
  completed: number;
  portCounts: number[];
  firstScanAt: Moment;
  lastScanAt: Moment;
}

interface Pause {
  root: string;
  from: Moment;
  to: Moment;
}

/** A host over the whole period, with what its last scan found. */
interface Host extends Omit<HostRecordView, 'firstScanAt'> {
  scansInFull: number;
  /** The last time that it was not checked in full. */
  gap: Pick<HostRecordView, 'cause' | 'reason'> | null;
}

export interface Attestation {
  period: { label: string; from: Moment; to: Moment };
  /** Set if the period reaches back before the records do. */
  recordsFrom: Moment | null;
  totals: Record<'completed' | 'unfinished' | 'withoutHosts' | 'roots', number>;
  months: { date: string; completed: number; roots: number; hosts: number | null }[];
  series: Shown<Series>;
  pauses: Shown<Pause>;
  /** Roots that the tenant had in the period, and that no scan completed. */
  unscanned: Shown<{ root: string }>;
  /** Those with gaps come first. */
  hosts: Shown<Host> & { withGaps: number };
  scans: Shown<ScanRecordView>;
}

type Counted<Row> = Row & { total: number };

const shownOf = <Row>(rows: Counted<Row>[]): Shown<Row> => ({ shown: rows, total: rows[0]?.total ?? 0 });

const TOTAL = sql`(count(*) OVER ())::int AS total`;
const IS_COMPLETED = sql`s.state = 'completed'`;

const seriesOf = (db: TenantDb, scope: RecordScope): Promise<Counted<Series>[]> => db.$queryRaw`
  SELECT root, authorisation, ${LOCATIONS} AS locations, ${SOURCE_ADDRESSES} AS "sourceAddresses", is_inside AS "isInside",
         count(*)::int AS completed,
         array_agg(DISTINCT port_count) AS "portCounts", min(ended_at) AS "firstScanAt", max(ended_at) AS "lastScanAt", ${TOTAL}
  FROM ${scansIn(db, scope)} AND ${IS_COMPLETED} GROUP BY 1, 2, 3, 4, 5 ORDER BY root, "firstScanAt" LIMIT ${MAX_ROWS}`;

/** The period's own start and end count as scans, so that a late start and an early stop show too. */
const pausesOf = (db: TenantDb, scope: RecordScope): Promise<Counted<Pause>[]> => db.$queryRaw`
  WITH scanned AS (SELECT root, ended_at AS at FROM ${scansIn(db, scope)} AND ${IS_COMPLETED})
  SELECT *, ${TOTAL} FROM (
    SELECT root, lag(at) OVER (PARTITION BY root ORDER BY at) AS "from", at AS "to" FROM (
      TABLE scanned UNION SELECT root, unnest(${[scope.from, scope.to]}::timestamptz[]) FROM (SELECT DISTINCT root FROM scanned) roots) moments
  ) pauses WHERE "to" - "from" > ${LONGEST_PAUSE_DAYS}::int * interval '1 day' ORDER BY "to" - "from" DESC, root LIMIT ${MAX_ROWS}`;

function unscannedOf(db: TenantDb, scope: RecordScope): Promise<Counted<{ root: string }>[]> {
  const existed = and(
    sql`tenant_id = ${db.tenantId}::uuid AND is_root AND created_at < ${scope.to}`,
    scope.rootAssetIds && sql`id = ANY(${scope.rootAssetIds}::uuid[])`,
  );
  return db.$queryRaw`
    SELECT root, ${TOTAL} FROM (
      (SELECT value AS root FROM assets WHERE ${existed} UNION SELECT root FROM ${scansIn(db, scope)})
      EXCEPT SELECT root FROM ${scansIn(db, scope)} AND ${IS_COMPLETED}) roots
    ORDER BY root LIMIT ${MAX_ROWS}`;
}

async function hostsOf(db: TenantDb, scope: RecordScope): Promise<Attestation['hosts']> {
  const rows = await db.$queryRaw<(Counted<Host> & { withGaps: number })[]>`
    WITH spans AS (
      SELECT h.*, seen.* FROM host_records h, LATERAL (
        SELECT min(root) AS root, count(*)::int AS scans, max(ended_at) AS last_at FROM ${scansOfHost(db, scope)}) seen
      WHERE h.tenant_id = ${db.tenantId}::uuid AND seen.scans > 0
    ), hosts AS (
      SELECT DISTINCT ON (host, root) host, root, hostnames, open_ports AS "openPorts", cause, reason, last_at AS "lastScanAt",
             (sum(scans) OVER whole)::int AS scans, coalesce(sum(scans) FILTER (WHERE cause IS NULL) OVER whole, 0)::int AS "scansInFull",
             (jsonb_agg(jsonb_build_object('cause', cause, 'reason', reason)) FILTER (WHERE cause IS NOT NULL) OVER whole) -> -1 AS gap
      FROM spans WINDOW whole AS (PARTITION BY host, root ORDER BY last_at ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
      ORDER BY host, root, last_at DESC
    )
    SELECT *, ${TOTAL}, (count(gap) OVER ())::int AS "withGaps" FROM hosts ORDER BY gap IS NULL, root, host LIMIT ${MAX_HOSTS}`;
  const hosts = rows.map((host) => ({ ...host, gap: host.gap && withReason(host.gap) }));
  return { ...shownOf(hosts), withGaps: rows[0]?.withGaps ?? 0 };
}

export async function attestationOf(db: TenantDb, asked: RecordScope): Promise<Attestation> {
  // Records from before this have been deleted, which is no proof that nothing was scanned.
  const keptFrom = monthStart(new Date(), -RECORD_MONTHS);
  const isCut = asked.from < keptFrom;
  const scope = { ...asked, from: isCut ? keptFrom : asked.from };
  const scans = scansIn(db, scope);
  const [totals] = await db.$queryRaw<[Attestation['totals']]>`
    SELECT count(*) FILTER (WHERE ${IS_COMPLETED})::int AS completed, count(*) FILTER (WHERE NOT ${IS_COMPLETED})::int AS unfinished,
           count(*) FILTER (WHERE ${IS_COMPLETED} AND hosts IS NULL)::int AS "withoutHosts",
           count(DISTINCT root) FILTER (WHERE ${IS_COMPLETED})::int AS roots
    FROM ${scans}`;
  const log = await listScanRecords(db, scope, { page: 1, size: MAX_SCANS });
  return {
    period: { label: asked.label, from: asked.from, to: asked.to },
    recordsFrom: isCut ? keptFrom : null,
    totals,
    months: await db.$queryRaw`
      SELECT date, sum(completed)::int AS completed, count(*)::int AS roots, sum(hosts)::int AS hosts FROM (
        SELECT to_char(ended_at AT TIME ZONE 'UTC', 'YYYY-MM-01') AS date, count(*) AS completed, max(hosts) AS hosts
        FROM ${scans} AND ${IS_COMPLETED} GROUP BY 1, root) roots
      GROUP BY date ORDER BY date`,
    series: shownOf(await seriesOf(db, scope)),
    pauses: shownOf(await pausesOf(db, scope)),
    unscanned: shownOf(asked.to <= keptFrom ? [] : await unscannedOf(db, scope)),
    hosts: await hostsOf(db, scope),
    scans: { shown: log.data, total: log.pagination.totalItems },
  };
}
