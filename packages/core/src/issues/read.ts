import { type IssueType, pageOfIds, sql, type TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import { type Page, toPage } from '@foreshore/shared/schemas/common';
import { issueDetail, type IssueDetail, type IssueQuery, type IssueView } from '@foreshore/shared/schemas/issues';
import { issueSource } from './filter.ts';
import { retestOf } from './retest.ts';
import { issueViews } from './view.ts';

const SORT_KEYS = {
  lastSeenAt: sql`i.last_seen_at`,
  createdAt: sql`i.created_at`,
  severity: sql`i.score`,
  epss: sql`coalesce(d.epss_score, -1)`,
  name: sql`d.name`,
  asset: sql`a.value`,
  dueAt: sql`i.due_at`,
  status: sql`i.status`,
};

export async function listIssues(db: TenantDb, query: IssueQuery): Promise<Page<IssueView>> {
  const source = issueSource(db, query);
  const { ids, total } = await pageOfIds(db, { source, id: sql`i.id`, sortKeys: SORT_KEYS }, query);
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
