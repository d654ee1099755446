import { sql, type Sql, type TenantDb } from '@foreshore/db';
import { ACTION_ID, IS_OVERDUE, isFixedByAny } from '@foreshore/ledger/issues';
import { unique } from '@foreshore/shared/collections';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { FixAction, FixQuery } from '@foreshore/shared/schemas/fix-first';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import { ratingOf } from '@foreshore/shared/severity';
import { hostnamesOf } from '../../inventory/assets/hostnames.ts';
import { countedIssues, isOfDefinition, issueCondition, isTallied, tallyCondition } from '../issues/index.ts';
import { byRating, sumOf } from '../statistics/index.ts';
import { rankActions, type RankedAction, type Risk } from './rank.ts';
import { effectOf, type Fix, fixTitle, reasonsFor, upgradesFor, upgradeWording } from './wording.ts';

const NAMED_ASSETS = 5;

type Spread = Pick<FixAction, 'id' | 'assetsCount' | 'overdueCount' | 'dueAt' | 'assets' | 'hostnames'> & {
  product: string | null;
};
type ProductFix = Fix & { product: string };

/** A query for a tenant's `Risk` rows. */
export function risksQuery(tenant: Pick<TenantDb, 'tenantId'>, open: IssueFilter): Sql {
  return sql`
    SELECT ${ACTION_ID} AS "actionId", d.id AS "alertId", d.type = 'cve' AS "isCve", d.epss_score AS epss,
           i.score, i.is_kev AS "isKev", i.confidence, i.count
    FROM (
      SELECT i.product, i.definition_id, i.score, i.is_kev, i.confidence, sum(i.count)::int AS count
      FROM ${countedIssues(tenant, open)} GROUP BY 1, 2, 3, 4, 5 HAVING sum(i.count) > 0
    ) i JOIN definitions d ON d.id = i.definition_id
    ORDER BY d.id`;
}

export const loadRisks = (db: TenantDb, open: IssueFilter): Promise<Risk[]> => db.$queryRaw(risksQuery(db, open));

/** How far each action's issues have spread. An action whose issues were closed a moment ago is left out. */
async function spreadsOf(db: TenantDb, open: IssueFilter, actions: RankedAction[]): Promise<Spread[]> {
  // Naming the definitions lets it all be read from one index.
  const alertIds = unique(actions.flatMap(({ risks }) => risks.map((risk) => risk.alertId)));
  const spreads = await db.$queryRaw<Omit<Spread, 'hostnames'>[]>`
    SELECT id, product, "assetsCount", "overdueCount", "dueAt",
           (SELECT json_agg(json_build_object('id', id, 'type', type, 'value', value) ORDER BY value) FROM assets
            WHERE tenant_id = ${db.tenantId}::uuid AND id = ANY(asset_ids)) AS assets
    FROM (
      SELECT ${ACTION_ID} AS id, product, count(*)::int AS "assetsCount", sum(overdue)::int AS "overdueCount", min(due_at) AS "dueAt",
             (array_agg(asset_id ORDER BY asset_id))[1:${NAMED_ASSETS}::int] AS asset_ids
      FROM (
        SELECT i.asset_id, i.product, CASE WHEN i.product IS NULL THEN i.definition_id END AS definition_id,
               count(*) FILTER (WHERE ${IS_OVERDUE}) AS overdue, min(i.due_at) AS due_at
        FROM issues i WHERE ${issueCondition(db, open)} AND ${isOfDefinition(alertIds)} AND ${isFixedByAny(actions.map(({ id }) => id))}
        GROUP BY 1, 2, 3
      ) i GROUP BY product, definition_id
    ) spread`;
  const namesOf = await hostnamesOf(
    db,
    spreads.flatMap(({ assets }) => assets.map(({ id }) => id)),
  );
  return spreads.map((spread) => {
    const assets = spread.assets.map((asset) => ({ ...asset, hostnames: namesOf(asset.id) }));
    return { ...spread, assets, hostnames: unique(assets.flatMap(({ hostnames }) => hostnames)) };
  });
}

async function fixesFor(db: TenantDb, open: IssueFilter, products: string[]): Promise<ProductFix[]> {
  if (products.length === 0) return [];
  const isOfProducts = sql`i.product = ANY(${products}::text[])`;
  return isTallied(open)
    ? db.$queryRaw`
        SELECT DISTINCT product, version, fixed_in AS "fixedIn"
        FROM issue_tallies i WHERE ${tallyCondition(db, open)} AND ${isOfProducts}`
    : db.$queryRaw`
        SELECT DISTINCT i.product, i.software ->> 'version' AS version, i.software ->> 'fixedIn' AS "fixedIn"
        FROM issues i WHERE ${issueCondition(db, open)} AND ${isOfProducts}`;
}

/** Undefined when its issues were closed a moment ago. */
async function explain(
  db: TenantDb,
  open: IssueFilter,
  action: RankedAction & { rank: number; spread: Spread; fixes: Fix[] },
): Promise<FixAction | undefined> {
  const { id, worst, risks, rank, spread, fixes } = action;
  const { product } = spread;
  const [example] = await db.$queryRaw<{ id: string }[]>`
    SELECT i.id FROM issues i WHERE ${issueCondition(db, { ...open, actionID: id })} AND ${isOfDefinition([worst.alertId])} LIMIT 1`;
  if (!example) return undefined;

  const { total, counts } = byRating(risks.map(({ score, count }) => ({ rating: ratingOf(score), count })));
  const score = Math.max(...risks.map((risk) => risk.score));
  const chances = risks.flatMap(({ epss }) => epss ?? []);
  const figures = {
    ...spread,
    rank,
    priority: Math.ceil(action.priority),
    kind: product ? ('upgrade' as const) : ('fix' as const),
    severity: { rating: ratingOf(score), score },
    confidence: worst.confidence,
    epss: chances.length > 0 ? Math.max(...chances) : null,
    issuesCount: total,
    kevCount: sumOf(risks, ({ isKev, count }) => (isKev ? count : 0)),
    counts,
    upgrades: upgradesFor(fixes),
    issueId: example.id,
  };

  const explained = { ...figures, effect: effectOf(figures), reasons: reasonsFor(action, figures) };
  if (product) return { ...explained, ...upgradeWording(product, figures, fixes) };
  const { name, solution } = await db.definition.findUniqueOrThrow({ where: { id: worst.alertId } });
  return { ...explained, title: fixTitle(name, figures), solution };
}

/** Puts ranked actions into words and figures. */
export async function explainActions(
  db: TenantDb,
  open: IssueFilter,
  ranked: (RankedAction & { rank: number })[],
): Promise<FixAction[]> {
  const spreads = ranked.length > 0 ? await spreadsOf(db, open, ranked) : [];
  const allFixes = await fixesFor(
    db,
    open,
    spreads.flatMap(({ product }) => product ?? []),
  );

  const actions: FixAction[] = [];
  for (const action of ranked) {
    const spread = spreads.find(({ id }) => id === action.id);
    const fixes = allFixes.filter(({ product }) => product === spread?.product);
    const explained = spread && (await explain(db, open, { ...action, spread, fixes }));
    if (explained) actions.push(explained);
  }
  return actions;
}

/** What to do about the open issues, most urgent first: one upgrade for each product, and one fix for each check. */
export async function listFixActions(db: TenantDb, query: FixQuery): Promise<Page<FixAction>> {
  const open: IssueFilter = { ...query, status: ['open'] };
  const ranked = rankActions(await loadRisks(db, open));
  const offset = offsetOf(query);
  const shown = ranked
    .slice(offset, offset + query.size)
    .map((action, index) => ({ ...action, rank: offset + index + 1 }));
  return toPage(await explainActions(db, open, shown), query, ranked.length);
}
