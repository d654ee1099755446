import { and, sql, type TenantDb, type Transaction } from '@foreshore/db';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import {
  GAP_CAUSES,
  type GapCause,
  gapCause,
  type GapQuery,
  type HostCoverage,
  type HostGap,
} from '@foreshore/shared/schemas/coverage';
import { judgedHosts } from './hosts.ts';
import type { CoverageScope } from './scope.ts';
import { CHECKS_HOST, type Concern } from './task-gaps.ts';

const EXAMPLES = 5;

type HostCounts = Omit<HostCoverage, 'gaps'>;
type StoredGap = Omit<HostGap, 'reason'> & { reason: string | null };

const explained = <Gap extends StoredGap>(gap: Gap): Gap & HostGap => ({
  ...gap,
  reason: gap.reason ?? GAP_CAUSES[gap.cause].text,
});

function totalsOf(groups: { cause: GapCause | null; count: number }[]): HostCounts {
  const countOf = (wanted: GapCause | null): number => groups.find(({ cause }) => cause === wanted)?.count ?? 0;
  return {
    total: groups.reduce((sum, { count }) => sum + count, 0),
    checked: countOf(null),
    partlyChecked: countOf('partial') + countOf('unapproved'),
  };
}

/** How many hosts were checked, and for each cause how many were not, with the first few. */
export async function summariseHosts(db: TenantDb, scope: CoverageScope): Promise<HostCoverage> {
  const groups = await db.$queryRaw<(Omit<HostCoverage['gaps'][number], 'cause'> & { cause: GapCause | null })[]>`
    WITH hosts AS MATERIALIZED (${judgedHosts([db.tenantId], scope, 'issues')})
    SELECT cause, count, (SELECT json_agg(first) FROM (
      SELECT id, type, value, "isInInventory" FROM hosts WHERE cause = counted.cause ORDER BY type, value LIMIT ${EXAMPLES}) first) AS examples
    FROM (SELECT cause, count(*)::int FROM hosts GROUP BY cause) counted
    ORDER BY array_position(${gapCause.options}::text[], cause)`;
  return { ...totalsOf(groups), gaps: groups.flatMap(({ cause, ...group }) => (cause ? [{ cause, ...group }] : [])) };
}

/** The same counts for many tenants. Returns how to read those of one. */
export async function countHosts(
  db: Transaction,
  tenantIds: string[],
  concern: Concern = 'issues',
): Promise<(tenantId: string) => HostCounts> {
  const groups = await db.$queryRaw<{ id: string; cause: GapCause | null; count: number }[]>`
    SELECT tenant_id AS id, cause, count(*)::int FROM (${judgedHosts(tenantIds, {}, concern)}) hosts GROUP BY 1, 2`;
  return (tenantId) => totalsOf(groups.filter(({ id }) => id === tenantId));
}

/** The hosts that were not checked in full, by cause. */
export async function listGaps(db: TenantDb, query: GapQuery & CoverageScope): Promise<Page<HostGap>> {
  const isWanted = and(sql`cause IS NOT NULL`, !!query.cause?.length && sql`cause = ANY(${query.cause}::text[])`);
  const [{ rows, total }] = await db.$queryRaw<[{ rows: StoredGap[] | null; total: number }]>`
    WITH gaps AS MATERIALIZED (
      SELECT id, type, value, "isInInventory", cause, reason FROM (${judgedHosts([db.tenantId], query, 'issues')}) hosts WHERE ${isWanted})
    SELECT count(*)::int AS total, (SELECT json_agg(page) FROM (
      SELECT * FROM gaps ORDER BY array_position(${gapCause.options}::text[], cause), type, value
      LIMIT ${query.size} OFFSET ${offsetOf(query)}) page) AS rows
    FROM gaps`;
  return toPage((rows ?? []).map(explained), query, total);
}

/** The hosts of many tenants on which something could be hidden, up to `limit`. */
export async function tenantGaps(
  db: Transaction,
  tenantIds: string[],
  concern: Concern,
  limit?: number,
): Promise<(HostGap & { tenantId: string })[]> {
  const gaps = await db.$queryRaw<(StoredGap & { tenantId: string })[]>`
    SELECT tenant_id AS "tenantId", id, type, value, "isInInventory", cause, reason FROM (${judgedHosts(tenantIds, {}, concern)}) hosts
    WHERE cause IS NOT NULL ORDER BY cause = 'address' LIMIT ${limit ?? null}::int`;
  const unswept =
    typeof concern === 'object' ? 'The port is not a common one, and no scan of all ports has covered it.' : null;
  return gaps.map((gap) => explained({ ...gap, reason: gap.reason ?? (gap.cause === 'partial' ? unswept : null) }));
}

/** The first hosts that were checked in full, each with when a probe last ran on it. */
export function checkedHosts(
  db: TenantDb,
  concern: Concern,
  limit: number,
): Promise<{ value: string; checkedAt: Date | null }[]> {
  return db.$queryRaw`
    SELECT value, (
      SELECT max(observed_at) FROM tasks t WHERE tenant_id = hosts.tenant_id AND asset_id = hosts.id AND ${CHECKS_HOST}) AS "checkedAt"
    FROM (${judgedHosts([db.tenantId], {}, concern)}) hosts WHERE cause IS NULL ORDER BY type, value LIMIT ${limit}`;
}
