import type { TenantDb } from '@foreshore/db';
import { ACTION_ID } from '@foreshore/ledger/issues';
import { unique } from '@foreshore/shared/collections';
import { monthOf, monthStart, type Span } from '@foreshore/shared/periods';
import type { GradeLetter } from '@foreshore/shared/schemas/grade';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import type { AssetsByType } from '@foreshore/shared/schemas/statistics';
import type { Rating } from '@foreshore/shared/severity';
import { days } from '@foreshore/shared/time';
import { hostnamesOf } from '../../inventory/assets/hostnames.ts';
import { gradesByMonth } from '../../triage/grade/index.ts';
import { IS_FIX } from '../../triage/past-issues/index.ts';
import { assetsByDay, byRating, countAssets, issuesByDay } from '../../triage/statistics/index.ts';
import { periodCondition } from './period.ts';
import { type BusinessRisk, mainRisks } from './risks.ts';

const TREND_MONTHS = 12;
const MAX_FIXES = 6;
const NAMED_ASSETS = 3;

/** A month as its last day on record had it. */
export interface TrendMonth {
  /** Its first day. */
  date: string;
  /** Open issues. Null when nothing is on record, or nothing had been checked. */
  counts: Record<Rating, number> | null;
  grade: GradeLetter | null;
}

interface Fix {
  name: string;
  score: number;
  issuesCount: number;
  assetsCount: number;
  hostnames: string[];
}

/** What only the board's report shows. */
export interface BoardFigures {
  trend: TrendMonth[];
  /** The assets that were seen lately: now, and on the eve of the period if that is on record. */
  surface: { now: AssetsByType['counts']; before: AssetsByType['counts'] | null };
  risks: BusinessRisk[];
  fixes: Fix[];
}

async function trendOf(db: TenantDb, filter: IssueFilter, grade: GradeLetter | null): Promise<TrendMonth[]> {
  const { rootAssetID, userGroupID, assetID } = filter;
  // Days are recorded by root and by group, and grades for the whole tenant only.
  if (assetID) return [];
  const now = new Date();
  const start = monthStart(now, 1 - TREND_MONTHS);
  const daily = await issuesByDay(db, { rootAssetID, userGroupID, status: ['open'], start }, byRating);
  const grades = rootAssetID || userGroupID ? new Map<string, GradeLetter | null>() : await gradesByMonth(db);
  grades.set(monthOf(now), grade);
  return Array.from({ length: TREND_MONTHS }, (_, index) => {
    const month = monthOf(monthStart(start, index));
    const last = daily.findLast(({ date }) => date.startsWith(month));
    const isUnknown = !last || (last.total === 0 && grades.get(month) === null);
    return { date: `${month}-01`, counts: isUnknown ? null : last.counts, grade: grades.get(month) ?? null };
  });
}

async function surfaceOf(
  db: TenantDb,
  { rootAssetID, userGroupID }: IssueFilter,
  { from }: Span,
  isActive: boolean | undefined,
): Promise<BoardFigures['surface']> {
  const eve = new Date(from.getTime() - days(1));
  const [before] = userGroupID ? [] : await assetsByDay(db, { rootAssetID, isActive, start: eve, end: eve });
  return {
    now: (await countAssets(db, { rootAssetID, userGroupID, isActive })).counts,
    before: before?.counts ?? null,
  };
}

async function fixesIn(db: TenantDb, filter: IssueFilter, { from, to }: Span): Promise<Fix[]> {
  const fixes = await db.$queryRaw<(Omit<Fix, 'hostnames'> & { assets: { id: string; value: string }[] })[]>`
    SELECT coalesce('Known flaws in ' || max(i.product), max(d.name)) AS name, max(i.score) AS score, count(*)::int AS "issuesCount",
           count(DISTINCT a.id)::int AS "assetsCount",
           to_jsonb((array_agg(DISTINCT jsonb_build_object('id', a.id, 'value', a.value)))[1:${NAMED_ASSETS}::int]) AS assets
    FROM issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id JOIN definitions d ON d.id = i.definition_id
    WHERE ${periodCondition(db, filter)} AND i.id IN (
      SELECT issue_id FROM events WHERE tenant_id = ${db.tenantId}::uuid AND created_at >= ${from} AND created_at < ${to} AND ${IS_FIX})
    GROUP BY ${ACTION_ID} ORDER BY score DESC, "issuesCount" DESC, name LIMIT ${MAX_FIXES}`;
  const namesOf = await hostnamesOf(
    db,
    fixes.flatMap(({ assets }) => assets.map(({ id }) => id)),
  );
  return fixes.map(({ assets, ...fix }) => ({
    ...fix,
    hostnames: unique(assets.map(({ id, value }) => namesOf(id)[0] ?? value)),
  }));
}

export async function boardFigures(
  db: TenantDb,
  filter: IssueFilter,
  { period, grade, isActive }: { period: Span; grade: GradeLetter | null; isActive: boolean | undefined },
): Promise<BoardFigures> {
  return {
    trend: await trendOf(db, filter, grade),
    surface: await surfaceOf(db, filter, period, isActive),
    risks: filter.status?.includes('open') ? await mainRisks(db, filter) : [],
    fixes: await fixesIn(db, filter, period),
  };
}
