import { sql, type TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { FixAction, FixQuery } from '@foreshore/shared/schemas/fix-first';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import { ratingOf } from '@foreshore/shared/severity';
import { ACTION_ID, countedIssues, IS_OVERDUE, issueCondition, isTallied, tallyCondition } from '../issues/index.ts';
import { byRating, sumOf } from '../statistics/index.ts';
import { rankActions, type RankedAction, type Risk } from './rank.ts';
import { effectOf, type Fix, fixTitle, reasonsFor, upgradesFor, upgradeWording } from './wording.ts';

const NAMED_ASSETS = 5;

type Spread = Pick<FixAction, 'assetsCount' | 'overdueCount' | 'dueAt'> & { assetIds: string[] };

function loadRisks(db: TenantDb, open: IssueFilter): Promise<Risk[]> {
  return db.$queryRaw`
    SELECT ${ACTION_ID} AS "actionId", d.id AS "alertId", d.type = 'cve' AS "isCve", d.epss_score AS epss,
           i.score, i.is_kev AS "isKev", i.confidence, i.count
    FROM (
      SELECT i.product, i.definition_id, i.score, i.is_kev, i.confidence, sum(i.count)::int AS count
      FROM ${countedIssues(db, open)} GROUP BY 1, 2, 3, 4, 5 HAVING sum(i.count) > 0
    ) i JOIN definitions d ON d.id = i.definition_id
    ORDER BY d.id`;
}

function fixesFor(db: TenantDb, filter: IssueFilter): Promise<Fix[]> {
  return isTallied(filter)
    ? db.$queryRaw`SELECT DISTINCT version, fixed_in AS "fixedIn" FROM issue_tallies i WHERE ${tallyCondition(db, filter)}`
    : db.$queryRaw`
        SELECT DISTINCT i.software ->> 'version' AS version, i.software ->> 'fixedIn' AS "fixedIn"
        FROM issues i WHERE ${issueCondition(db, filter)}`;
}

/** Undefined when its issues were closed a moment ago. */
async function explain(
  db: TenantDb,
  open: IssueFilter,
  action: RankedAction,
  rank: number,
): Promise<FixAction | undefined> {
  const { id, worst, risks } = action;
  // Naming the definitions lets all but the versions be read from one index.
  const own = { ...open, actionID: id, alertId: unique(risks.map(({ alertId }) => alertId)) };
  const issues = sql`issues i WHERE ${issueCondition(db, own)}`;
  const [spread] = await db.$queryRaw<Spread[]>`
    SELECT count(*)::int AS "assetsCount", sum(overdue)::int AS "overdueCount", min(due_at) AS "dueAt",
           (array_agg(asset_id ORDER BY asset_id))[1:${NAMED_ASSETS}::int]::text[] AS "assetIds"
    FROM (
      SELECT i.asset_id, count(*) FILTER (WHERE ${IS_OVERDUE}) AS overdue, min(i.due_at) AS due_at
      FROM ${issues} GROUP BY i.asset_id
    ) by_asset HAVING count(*) > 0`;
  const [example] = await db.$queryRaw<{ id: string; product: string | null }[]>`
    SELECT i.id, i.product FROM ${issues} AND i.definition_id = ${worst.alertId} LIMIT 1`;
  if (!spread || !example) return undefined;

  const { product } = example;
  const fixes = product ? await fixesFor(db, own) : [];
  const { total, counts } = byRating(risks.map(({ score, count }) => ({ rating: ratingOf(score), count })));
  const score = Math.max(...risks.map((risk) => risk.score));
  const chances = risks.flatMap(({ epss }) => epss ?? []);
  const figures = {
    ...spread,
    id,
    rank,
    priority: Math.ceil(action.priority),
    kind: product ? ('upgrade' as const) : ('fix' as const),
    severity: { rating: ratingOf(score), score },
    confidence: worst.confidence,
    epss: chances.length > 0 ? Math.max(...chances) : null,
    issuesCount: total,
    kevCount: sumOf(risks, ({ isKev, count }) => (isKev ? count : 0)),
    counts,
    assets: await db.asset.findMany({
      where: { tenantId: db.tenantId, id: { in: spread.assetIds } },
      select: { id: true, type: true, value: true },
      orderBy: { value: 'asc' },
    }),
    upgrades: upgradesFor(fixes),
    issueId: example.id,
  };

  const explained = { ...figures, effect: effectOf(figures), reasons: reasonsFor(action, figures) };
  if (product) return { ...explained, ...upgradeWording(product, figures, fixes) };
  const { name, solution } = await db.definition.findUniqueOrThrow({ where: { id: worst.alertId } });
  return { ...explained, title: fixTitle(name, figures), solution };
}

/** What to do about the open issues, most urgent first: one upgrade for each product, and one fix for each check. */
export async function listFixActions(db: TenantDb, query: FixQuery): Promise<Page<FixAction>> {
  const open: IssueFilter = { ...query, status: ['open'] };
  const ranked = rankActions(await loadRisks(db, open));
  const offset = offsetOf(query);
  const actions: FixAction[] = [];
  for (const [index, action] of ranked.slice(offset, offset + query.size).entries()) {
    const explained = await explain(db, open, action, offset + index + 1);
    if (explained) actions.push(explained);
  }
  return toPage(actions, query, ranked.length);
}
