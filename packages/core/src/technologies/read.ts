import { and, likeEscaped, sql, type Sql, type Technology, type TenantDb } from '@foreshore/db';
import { groupBy } from '@foreshore/shared/collections';
import { notFound } from '@foreshore/shared/errors';
import { offsetOf, type Page, type Paging, parseOrder, slicePage, toPage } from '@foreshore/shared/schemas/common';
import {
  TECH_CATEGORIES,
  type TechnologyFilter,
  type TechnologyQuery,
  type TechnologySightingView,
  type TechnologyView,
} from '@foreshore/shared/schemas/technologies';
import { type Rating, ratingOf } from '@foreshore/shared/severity';
import { tallyCondition } from '../issues/index.ts';
import { compareVersions } from '../vulnerabilities/index.ts';
import { entryNamed } from './catalogue/index.ts';
import { IS_THEIR_ISSUE, SIGHTED } from './joins.ts';

type Row = Pick<Technology, 'id' | 'name' | 'version' | 'cpe' | 'categories' | 'isEndOfLife' | 'createdAt'> &
  Pick<TechnologyView, 'supported' | 'discoveryMethod' | 'assetsCount' | 'lastSeenAt'>;

/** The assets, the addresses that they point to, and the ports of those. */
function withPortsOf(db: TenantDb, assetIds: string[]): Sql {
  return sql`
    WITH RECURSIVE reached AS (
      SELECT unnest(${assetIds}::uuid[]) AS id
      UNION
      SELECT l.to_id FROM reached JOIN links l ON l.tenant_id = ${db.tenantId}::uuid AND l.from_id = reached.id
      WHERE l.relation IN ('resolvesTo', 'listensOn') AND l.gone_at IS NULL
    ) SELECT id FROM reached`;
}

const VISIBLE = sql`${SIGHTED} JOIN assets a ON a.tenant_id = s.tenant_id AND a.id = s.asset_id`;

function conditionOf(db: TenantDb, filter: TechnologyFilter & { id?: string }): Sql {
  return and(
    sql`s.tenant_id = ${db.tenantId}::uuid AND a.standing = 'inventory' AND NOT a.is_false_positive`,
    filter.id && sql`t.id = ${filter.id}::uuid`,
    filter.assetID && sql`s.asset_id IN (${withPortsOf(db, filter.assetID)})`,
    filter.rootAssetID && sql`a.root_asset_id = ANY(${filter.rootAssetID}::uuid[])`,
    filter.category && sql`t.categories && ${filter.category}::text[]`,
    filter.nameIncludes && sql`t.name || ' ' || t.version ILIKE ${`%${likeEscaped(filter.nameIncludes)}%`}`,
    filter.isEndOfLife !== undefined && sql`coalesce(t.is_end_of_life, false) = ${filter.isEndOfLife}`,
    filter.createdAtGte && sql`t.created_at >= ${filter.createdAtGte}`,
    filter.createdAtLte && sql`t.created_at <= ${filter.createdAtLte}`,
  );
}

function nvdOf({ cpe, version }: Row): Pick<TechnologyView, 'nvdLink' | 'nvdData'> {
  if (!cpe) return { nvdLink: null, nvdData: null };
  const [, vendor = '', product = ''] = cpe.split(':');
  const query = new URLSearchParams({ namingFormat: '2.3', keyword: `cpe:2.3:${cpe}${version && `:${version}`}` });
  return {
    nvdLink: `https://nvd.nist.gov/products/cpe/search/results?${query.toString()}`,
    nvdData: { cpe: `cpe:2.3:${cpe}:${version || '*'}:*:*:*:*:*:*:*`, vendor, product },
  };
}

const categoryNames: Record<string, string | undefined> = TECH_CATEGORIES;

function viewOf(row: Row, scores: { score: number; count: number }[] = []): TechnologyView {
  const entry = entryNamed(row.name);
  const vulnerabilityStats: Record<Rating, number> = { critical: 0, high: 0, medium: 0, low: 0, info: 0 };
  for (const { score, count } of scores) vulnerabilityStats[ratingOf(score)] += count;
  return {
    ...row,
    ...nvdOf(row),
    version: row.version || null,
    description: entry?.about ?? null,
    website: entry ? `https://${entry.site}` : null,
    categories: row.categories.map((id) => ({ id, name: categoryNames[id] ?? id })),
    vulnerabilitiesCount: scores.reduce((sum, { count }) => sum + count, 0),
    vulnerabilityStats,
  };
}

const rowsWhere = (db: TenantDb, condition: Sql): Promise<Row[]> => db.$queryRaw`
  SELECT t.id, t.name, t.version, t.cpe, t.categories, t.end_of_support::text AS supported,
         t.is_end_of_life AS "isEndOfLife", t.created_at AS "createdAt", max(s.last_seen_at) AS "lastSeenAt",
         array_agg(DISTINCT s.method) AS "discoveryMethod", count(DISTINCT s.asset_id)::int AS "assetsCount"
  FROM ${VISIBLE} WHERE ${condition} GROUP BY t.id`;

type Score = { id: string; score: number; count: number };

const talliedScores = (db: TenantDb, { rootAssetID }: TechnologyFilter, rows: Row[]): Promise<Score[]> => db.$queryRaw`
  SELECT t.id, i.score, sum(i.count)::int AS count
  FROM issue_tallies i JOIN technologies t ON t.tenant_id = i.tenant_id AND t.name = i.product AND t.version = i.version
  WHERE ${tallyCondition(db, { rootAssetID, status: ['open'] })} AND t.id = ANY(${rows.map(({ id }) => id)}::uuid[])
  GROUP BY t.id, i.score`;

const sightedScores = (db: TenantDb, filter: TechnologyFilter, rows: Row[]): Promise<Score[]> => db.$queryRaw`
    SELECT s.id, i.score, count(*)::int AS count
    FROM (
      SELECT DISTINCT t.id, s.tenant_id, s.asset_id, s.build_id FROM ${VISIBLE}
      WHERE ${conditionOf(db, filter)} AND t.id = ANY(${rows.map(({ id }) => id)}::uuid[])
    ) s
    JOIN build_matches m ON m.tenant_id = s.tenant_id AND m.build_id = s.build_id
    JOIN issues i ON ${IS_THEIR_ISSUE} AND i.status = 'open'
    GROUP BY s.id, i.score`;

async function withIssues(db: TenantDb, filter: TechnologyFilter, rows: Row[]): Promise<TechnologyView[]> {
  const scores = await (filter.assetID ? sightedScores : talliedScores)(db, filter, rows);
  const byTechnology = groupBy(scores, ({ id }) => id);
  return rows.map((row) => viewOf(row, byTechnology.get(row.id)));
}

type Sortable = Pick<
  TechnologyView,
  'id' | 'name' | 'version' | 'assetsCount' | 'supported' | 'createdAt' | 'lastSeenAt'
> & {
  vulnerabilitiesCount?: number;
};

/** Sorted here, since Postgres cannot put versions in order. A tenant has thousands of technologies at most. */
function sorted<T extends Sortable>(rows: T[], { orderBy }: TechnologyQuery): T[] {
  const { field, direction } = parseOrder(orderBy);
  const byField = (one: T, other: T): number => {
    if (field === 'supported') return (one.supported ?? '9').localeCompare(other.supported ?? '9');
    if (field !== 'name') return Number(one[field]) - Number(other[field]);
    return one.name.localeCompare(other.name, 'en') || compareVersions(one.version ?? '', other.version ?? '');
  };
  const inOrder = rows.toSorted((one, other) => byField(one, other) || one.id.localeCompare(other.id));
  return direction === 'asc' ? inOrder : inOrder.toReversed();
}

export async function listTechnologies(db: TenantDb, query: TechnologyQuery): Promise<Page<TechnologyView>> {
  const condition = conditionOf(db, query);
  const rows = await rowsWhere(db, condition);
  const { hasIssues, orderBy } = query;
  if (hasIssues === undefined && !orderBy.endsWith('vulnerabilitiesCount')) {
    const page = slicePage(sorted(rows, query), query);
    return { ...page, data: await withIssues(db, query, page.data) };
  }
  const all = await withIssues(db, query, rows);
  const wanted = all.filter(
    ({ vulnerabilitiesCount }) => hasIssues === undefined || hasIssues === vulnerabilitiesCount > 0,
  );
  return slicePage(sorted(wanted, query), query);
}

export async function getTechnology(db: TenantDb, id: string): Promise<TechnologyView> {
  const condition = conditionOf(db, { id });
  const [technology] = await withIssues(db, {}, await rowsWhere(db, condition));
  if (!technology) throw notFound('Technology');
  return technology;
}

/** Where a technology runs, and what gave it away there. */
export async function listSightings(
  db: TenantDb,
  query: Paging & { id: string },
): Promise<Page<TechnologySightingView>> {
  const [technology] = await rowsWhere(db, conditionOf(db, query));
  if (!technology) throw notFound('Technology');
  const rows = await db.$queryRaw<TechnologySightingView[]>`
    SELECT DISTINCT ON (a.value, a.id) a.id, json_build_object('id', a.id, 'type', a.type, 'value', a.value) AS asset,
           s.method, s.evidence, s.is_hidden AS "isVersionHidden", s.last_seen_at AS "lastSeenAt"
    FROM ${VISIBLE} WHERE ${conditionOf(db, query)}
    ORDER BY a.value, a.id, s.is_hidden, s.evidence DESC LIMIT ${query.size} OFFSET ${offsetOf(query)}`;
  return toPage(rows, query, technology.assetsCount);
}
