import { sql, type Sql, type TenantDb } from '@foreshore/db';
import { IS_OVERDUE, isUnreachable, RATING } from '@foreshore/ledger/issues';
import { CHECK_GROUPS, type IssueFilter } from '@foreshore/shared/schemas/issues';
import type { ReportOutput } from '@foreshore/shared/schemas/reports';
import { RATINGS } from '@foreshore/shared/severity';
import { hostnamesOf } from '../../inventory/assets/hostnames.ts';
import { gradeIn } from '../../triage/grade/index.ts';
import { issueCondition } from '../../triage/issues/index.ts';
import { periodOf, type Periods } from './period.ts';

type Stats = ReportOutput['all_vuln_stats'];

const TOP = 10;

const COUNTS = sql`jsonb_build_object(${RATINGS.map(
  (rating) => sql`${rating}::text, count(*) FILTER (WHERE ${RATING} = ${rating})`,
).reduce((all, one) => sql`${all}, ${one}`)})`;

/** `issues i` with `assets a` and `definitions d`, and the filter's WHERE clause. */
export const issueSource = (db: TenantDb, filter: IssueFilter): Sql => sql`
  issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id JOIN definitions d ON d.id = i.definition_id
  WHERE ${issueCondition(db, filter)}`;

type Unnamed<Row> = Omit<Row, 'hostnames'> & { assetId: string };

export async function withHostnames<Row extends { assetId: string }>(
  db: TenantDb,
  rows: Row[],
): Promise<(Row & { hostnames: string[] })[]> {
  const namesOf = await hostnamesOf(
    db,
    rows.map(({ assetId }) => assetId),
  );
  return rows.map((row) => ({ ...row, hostnames: namesOf(row.assetId) }));
}

async function topIssues(
  db: TenantDb,
  filter: IssueFilter,
  order: Sql,
): Promise<ReportOutput['all_vuln_list']['mostSevere']> {
  const issues = await db.$queryRaw<Unnamed<ReportOutput['all_vuln_list']['mostSevere'][number]>[]>`
    SELECT i.id, d.name, a.value AS asset, a.id AS "assetId", ${RATING} AS rating, i.score, i.is_kev AS "isKev", i.created_at::date::text AS "createdAt"
    FROM ${issueSource(db, filter)} ORDER BY ${order}, i.id LIMIT ${TOP}`;
  return withHostnames(db, issues);
}

/** The report's three output stages. */
export async function figuresOf(db: TenantDb, filter: IssueFilter, periods: Periods | null): Promise<ReportOutput> {
  const source = issueSource(db, filter);
  const [totals] = await db.$queryRaw<[Omit<Stats, 'byGroup' | 'grade' | 'period'>]>`
    SELECT count(*)::int AS total, count(*) FILTER (WHERE i.is_kev)::int AS kev, count(*) FILTER (WHERE ${IS_OVERDUE})::int AS overdue,
           (SELECT count(*)::int FROM ${source} AND i.status = 'open' AND ${isUnreachable(db.tenantId)}) AS "notRechecked", ${COUNTS} AS "byRating"
    FROM ${source}`;
  const groups = await db.$queryRaw<
    Omit<Stats['byGroup'][number], 'name'>[]
  >`SELECT d."group" AS id, ${COUNTS} AS counts FROM ${source} GROUP BY 1`;
  const targets = await db.$queryRaw<Unnamed<ReportOutput['all_vuln_stats_target'][number]>[]>`
    SELECT a.value AS asset, a.id AS "assetId", ${COUNTS} AS counts FROM ${source}
    GROUP BY 1, 2 ORDER BY floor(max(i.score)) DESC, sum(i.score) DESC, 1 LIMIT ${TOP}`;
  const none = { critical: 0, high: 0, medium: 0, low: 0, info: 0 };

  return {
    all_vuln_list: {
      mostSevere: await topIssues(db, filter, sql`i.score DESC, i.is_kev DESC, d.epss_score DESC NULLS LAST`),
      mostRecent: await topIssues(db, filter, sql`i.created_at DESC, i.score DESC`),
    },
    all_vuln_stats: {
      ...totals,
      byGroup: Object.entries(CHECK_GROUPS).map(([id, name]) => ({
        id,
        name,
        counts: groups.find((group) => group.id === id)?.counts ?? none,
      })),
      grade: await gradeIn(db, filter),
      period: periods && (await periodOf(db, filter, periods)),
    },
    all_vuln_stats_target: await withHostnames(db, targets),
  };
}
