import { type IssueType, pageOfIds, sql, type Sql, type TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import { type Page, parseOrder, toPage } from '@foreshore/shared/schemas/common';
import { issueDetail, type IssueDetail, type IssueQuery, type IssueView } from '@foreshore/shared/schemas/issues';
import { issueCondition, withNamesResolved } from './filter.ts';
import { retestOf } from './retest.ts';
import { issueCount } from './tallies.ts';
import { issueViews } from './view.ts';

const SORT_KEYS = {
  lastSeenAt: sql`i.last_seen_at`,
  createdAt: sql`i.created_at`,
  severity: sql`i.score`,
  epss: sql`d.epss`,
  name: sql`d.name`,
  asset: sql`a.value`,
  dueAt: sql`i.due_at`,
  status: sql`i.status`,
};

/** Definitions come already sorted, so that Postgres reads only the issues of the first few. */
function joinFor(order: IssueQuery['orderBy']): Sql {
  const { field, direction } = parseOrder(order);
  if (field === 'asset') return sql`JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id`;
  if (field !== 'name' && field !== 'epss') return sql``;
  return sql`
    JOIN (
      SELECT * FROM (SELECT id, name, coalesce(epss_score, -1) AS epss FROM definitions) d
      ORDER BY ${SORT_KEYS[field]} ${direction === 'asc' ? sql`ASC` : sql`DESC`}
    ) d ON d.id = i.definition_id`;
}

export async function listIssues(db: TenantDb, query: IssueQuery): Promise<Page<IssueView>> {
  const condition = issueCondition(db, await withNamesResolved(db, query));
  const { ids, total } = await pageOfIds(
    db,
    {
      source: sql`issues i ${joinFor(query.orderBy)} WHERE ${condition}`,
      count: issueCount(db, query),
      gatherBelow: 20_000,
      id: sql`i.id`,
      sortKeys: SORT_KEYS,
    },
    query,
  );
  return toPage(await issueViews(db, ids), query, total);
}

/** With a `type`, an issue of any other is not found. */
export async function getIssue(db: TenantDb, id: string, type?: IssueType): Promise<IssueDetail> {
  const issue = await db.issue.findFirst({
    where: { tenantId: db.tenantId, id, definition: { type } },
    include: { definition: true },
  });
  // The view is read last, so that a retest that has ended comes with the status that it led to.
  const retest = issue && (await retestOf(db, issue));
  const [view] = await issueViews(db, [id]);
  if (!issue || !view) throw notFound('Vulnerability');
  const { description, solution, references, kev } = issue.definition;
  return {
    ...view,
    description,
    solution,
    references,
    kev: issueDetail.shape.kev.parse(kev),
    evidence: issue.evidence,
    requests: issueDetail.shape.requests.parse(issue.requests),
    closedReason: issue.closedReason,
    baseScore: issue.definition.score,
    rules: await db.issueRule.findMany({
      where: {
        tenantId: db.tenantId,
        id: { in: [issue.statusRuleId, issue.ratingRuleId].filter((rule) => rule !== null) },
      },
    }),
    retest,
  };
}
