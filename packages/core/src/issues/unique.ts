import { sql, type TenantDb } from '@foreshore/db';
import { offsetOf, type Page, parseOrder, toPage } from '@foreshore/shared/schemas/common';
import type { UniqueIssue, UniqueIssueQuery } from '@foreshore/shared/schemas/issues';
import { definitionView } from './definition.ts';
import { issueCondition } from './filter.ts';

type Group = Pick<UniqueIssue, 'id' | 'issuesCount' | 'assetsCount' | 'lastSeenAt'> & { score: number; isKev: boolean };

const SORT_KEYS = {
  severity: sql`g.score`,
  epss: sql`coalesce(d.epss_score, -1)`,
  name: sql`d.name`,
  assetsCount: sql`"assetsCount"`,
  issuesCount: sql`"issuesCount"`,
  lastSeenAt: sql`"lastSeenAt"`,
};

/** Each check or CVE once, with how far it has spread. */
export async function listUniqueIssues(db: TenantDb, query: UniqueIssueQuery): Promise<Page<UniqueIssue>> {
  const { field, direction } = parseOrder(query.orderBy);
  const groups = await db.$queryRaw<Group[]>`
    SELECT g.* FROM (
      SELECT i.definition_id AS id, count(*)::int AS "issuesCount", count(DISTINCT i.asset_id)::int AS "assetsCount",
             max(i.score) AS score, bool_or(i.is_kev) AS "isKev", max(i.last_seen_at) AS "lastSeenAt"
      FROM issues i WHERE ${issueCondition(db, query)} GROUP BY i.definition_id
    ) g LEFT JOIN definitions d USING (id)
    ORDER BY ${SORT_KEYS[field]} ${direction === 'asc' ? sql`ASC` : sql`DESC`}, g.id`;

  const shown = groups.slice(offsetOf(query), offsetOf(query) + query.size);
  const definitions = await db.definition.findMany({ where: { id: { in: shown.map(({ id }) => id) } } });
  const rows = shown.flatMap((group) => {
    const definition = definitions.find(({ id }) => id === group.id);
    return definition ? { ...group, ...definitionView(definition, group) } : [];
  });
  return toPage(rows, query, groups.length);
}
