import { type Report, sql, type Sql, type TenantDb } from '@foreshore/db';
import { conflict } from '@foreshore/shared/errors';
import { resolvePeriod, type Span } from '@foreshore/shared/periods';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import {
  type PeriodFigures,
  type ReportOutput,
  reportParams,
  reportType,
  USUAL_DAYS,
} from '@foreshore/shared/schemas/reports';
import { days } from '@foreshore/shared/time';
import { issueCondition } from '../../triage/issues/index.ts';
import { IS_FIX, IS_RETURN, issuesAsOf } from '../../triage/past-issues/index.ts';

export type Periods = ReturnType<typeof resolvePeriod>;

/** A report's period as of now, with the one before. One that has not ended is cut off here. */
export function periodsOf({ type, params }: Report): Periods | null {
  const { period, periodDays } = reportParams.parse(params);
  const chosen = period ?? periodDays ?? USUAL_DAYS[reportType.parse(type)];
  if (chosen === undefined) return null;
  const now = new Date();
  const { current, previous } = resolvePeriod(chosen, now);
  if (current.from > now) throw conflict(`The report's period, ${current.label}, has not begun.`);
  return { current: current.to > now ? { ...current, to: now, label: `${current.label}, so far` } : current, previous };
}

/** When `issues i` had last opened, as of a moment. */
const openedBy = (moment: Sql): Sql => sql`
  CASE WHEN i.opened_at <= ${moment} THEN i.opened_at ELSE coalesce((
    SELECT max(created_at) FROM events
    WHERE tenant_id = i.tenant_id AND issue_id = i.id AND created_at <= ${moment} AND ${IS_RETURN}), i.created_at) END`;

const dueBy = (moment: Sql): Sql => sql`(${openedBy(moment)} + (i.due_at - i.opened_at))`;

/** The condition on `issues i` for what happened in a period. What was fixed is no longer seen, so filters on that are dropped. */
export const periodCondition = (db: TenantDb, filter: IssueFilter): Sql =>
  issueCondition(db, {
    ...filter,
    isAssetActive: undefined,
    lastSeenAtGte: undefined,
    lastSeenAtLte: undefined,
    status: ['open', 'fixed', 'accepted'],
  });

/** What happened in a period. It is read from the issues' history, so what happens later does not change it. */
async function periodFigures(db: TenantDb, filter: IssueFilter, { from, to }: Span): Promise<PeriodFigures> {
  const isCounted = periodCondition(db, filter);
  const isOverdue = sql`coalesce(was.status, i.status::text) = 'open' AND ${dueBy(sql`${to}`)} < ${to}`;
  const [figures] = await db.$queryRaw<[PeriodFigures]>`
    SELECT opened, overdue, fixed, reopened, "daysToFix", "fixedOnTime", fell_due + fixed_with_date AS due FROM (
      SELECT count(*) FILTER (WHERE i.created_at >= ${from})::int AS opened, count(*) FILTER (WHERE ${isOverdue})::int AS overdue,
             count(*) FILTER (WHERE ${isOverdue} AND ${dueBy(sql`${to}`)} >= ${from})::int AS fell_due
      FROM ${issuesAsOf(db.tenantId, to)} WHERE ${isCounted} AND i.created_at < ${to}
    ) standing, (
      SELECT count(DISTINCT i.id) FILTER (WHERE is_fix)::int AS fixed, count(DISTINCT i.id) FILTER (WHERE NOT is_fix)::int AS reopened,
             count(DISTINCT i.id) FILTER (WHERE is_fix AND i.due_at IS NOT NULL)::int AS fixed_with_date,
             count(DISTINCT i.id) FILTER (WHERE is_fix AND e.at <= ${dueBy(sql`e.at`)})::int AS "fixedOnTime",
             percentile_cont(0.5) WITHIN GROUP (ORDER BY extract(epoch FROM e.at - ${openedBy(sql`e.at`)})::float8 / 86400)
               FILTER (WHERE is_fix) AS "daysToFix"
      FROM (
        SELECT issue_id, created_at AS at, ${IS_FIX} AS is_fix FROM events
        WHERE tenant_id = ${db.tenantId}::uuid AND created_at >= ${from} AND created_at < ${to} AND (${IS_FIX} OR ${IS_RETURN})
      ) e JOIN issues i ON i.id = e.issue_id WHERE ${isCounted}
    ) changes`;
  return figures;
}

export async function periodOf(
  db: TenantDb,
  filter: IssueFilter,
  { current, previous }: Periods,
): Promise<ReportOutput['all_vuln_stats']['period']> {
  return {
    days: Math.ceil((current.to.getTime() - current.from.getTime()) / days(1)),
    label: current.label,
    current: await periodFigures(db, filter, current),
    previous: await periodFigures(db, filter, previous),
  };
}
