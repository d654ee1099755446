import { and, sql, type Sql, type TenantDb } from '@foreshore/db';
import { offsetOf, type Page, parseOrder, toPage } from '@foreshore/shared/schemas/common';
import type { IssueFilter, UniqueIssue, UniqueIssueQuery } from '@foreshore/shared/schemas/issues';
import { definitionView } from './definition.ts';
import { isOfDefinition, issueCondition } from './filter.ts';
import { countedIssues } from './tallies.ts';

type Group = Pick<UniqueIssue, 'id' | 'issuesCount' | 'assetsCount' | 'lastSeenAt'> & { score: number; isKev: boolean };

const SORT_KEYS = {
  severity: sql`g.score`,
  epss: sql`coalesce(d.epss_score, -1)`,
  name: sql`d.name`,
  assetsCount: sql`"assetsCount"`,
  issuesCount: sql`"issuesCount"`,
  lastSeenAt: sql`"lastSeenAt"`,
};

const wholeGroups = (db: TenantDb, filter: IssueFilter, ids?: string[]): Sql => sql`
  SELECT i.definition_id AS id, count(*)::int AS "issuesCount", count(DISTINCT i.asset_id)::int AS "assetsCount",
         max(i.score) AS score, bool_or(i.is_kev) AS "isKev", max(i.last_seen_at) AS "lastSeenAt"
  FROM issues i WHERE ${and(issueCondition(db, filter), ids && isOfDefinition(ids))} GROUP BY i.definition_id`;

/** Enough for most orders, at a fraction of the cost. */
const countedGroups = (db: TenantDb, filter: IssueFilter): Sql => sql`
  SELECT id, sum(count) AS "issuesCount", max(score) AS score FROM (
    SELECT i.definition_id AS id, i.score, sum(i.count) AS count FROM ${countedIssues(db, filter)} GROUP BY 1, 2
  ) kinds WHERE count > 0 GROUP BY id`;

/** Each check or CVE once, with how far it has spread. */
export async function listUniqueIssues(db: TenantDb, query: UniqueIssueQuery): Promise<Page<UniqueIssue>> {
  const { field, direction } = parseOrder(query.orderBy);
  const sorted = field === 'assetsCount' || field === 'lastSeenAt' ? wholeGroups : countedGroups;
  const order = await db.$queryRaw<{ id: string }[]>`
    SELECT g.id FROM (${sorted(db, query)}) g LEFT JOIN definitions d USING (id)
    ORDER BY ${SORT_KEYS[field]} ${direction === 'asc' ? sql`ASC` : sql`DESC`}, g.id`;

  const ids = order.slice(offsetOf(query), offsetOf(query) + query.size).map(({ id }) => id);
  if (ids.length === 0) return toPage([], query, order.length);
  const groups = await db.$queryRaw<Group[]>`
    SELECT * FROM (${wholeGroups(db, query, ids)}) g ORDER BY array_position(${ids}::text[], id)`;
  const definitions = await db.definition.findMany({ where: { id: { in: ids } } });
  const rows = groups.flatMap((group) => {
    const definition = definitions.find(({ id }) => id === group.id);
    return definition ? { ...group, ...definitionView(definition, group) } : [];
  });
  return toPage(rows, query, order.length);
}
