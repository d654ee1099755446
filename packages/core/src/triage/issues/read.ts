import {
  type IssueStatus,
  type IssueType,
  type ListPart,
  pageOfIds,
  sql,
  type Sql,
  type TenantDb,
} from '@foreshore/db';
import { retestOf } from '@foreshore/ledger/retests';
import { sightingsOf } from '@foreshore/ledger/sightings';
import { notFound } from '@foreshore/shared/errors';
import { offsetOf, type Page, parseOrder, toPage } from '@foreshore/shared/schemas/common';
import { issueDetail, type IssueDetail, type IssueQuery, type IssueView } from '@foreshore/shared/schemas/issues';
import { HAS_STATUS } from '../../query/fields/issues.ts';
import { commentsOn } from '../comments/read.ts';
import { withReadableReasons } from '../comments/sharing.ts';
import { isReadWhole, issueCondition, usesOnly, withNamesResolved } from './filter.ts';
import { countedIssues, issueCount, isTallied } from './tallies.ts';
import { issueViews } from './view.ts';

/** From this many rows in, Postgres may choose to sort a whole list. */
const FAR = 10_000;

/** The filters that `issues_by_last_seen_idx` can answer alone. */
const IN_LAST_SEEN_INDEX = [
  'status',
  'rating',
  'severityGte',
  'severityLte',
  'isKev',
  'lastSeenAtGte',
  'lastSeenAtLte',
] as const;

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

/** These cost a pass over the assets or the tasks, and keep few issues as a rule. */
const isNarrow = ({ tags, techID, assetValueIncludes, isUnreachable }: IssueQuery): boolean =>
  Boolean(tags?.length || techID?.length || assetValueIncludes || isUnreachable);

async function partsByStatus(db: TenantDb, query: IssueQuery, source: Sql): Promise<ListPart[]> {
  const counts = await db.$queryRaw<{ status: IssueStatus; total: number }[]>`
    SELECT i.status, sum(i.count)::int AS total FROM ${countedIssues(db, query)} GROUP BY 1 ORDER BY 1`;
  return counts.map(({ status, total }) => ({ source: sql`${source} AND ${HAS_STATUS[status]}`, total }));
}

export async function listIssues(db: TenantDb, query: IssueQuery): Promise<Page<IssueView>> {
  const { field } = parseOrder(query.orderBy);
  const isWalked = field === 'lastSeenAt' && offsetOf(query) >= FAR && usesOnly(query, IN_LAST_SEEN_INDEX);
  const condition = issueCondition(db, await withNamesResolved(db, query), { isWalked });
  const source = sql`issues i ${joinFor(query.orderBy)} WHERE ${condition}`;
  const { ids, total } = await pageOfIds(
    db,
    {
      source,
      count: issueCount(db, query),
      id: sql`i.id`,
      sortKeys: SORT_KEYS,
      isWalked,
      isLikelyShort: isNarrow(query) || (Boolean(query.query) && !isTallied({ query: query.query })),
      isReadOnce: isReadWhole(query),
      parts: field === 'status' ? () => partsByStatus(db, query, source) : undefined,
    },
    query,
  );
  return toPage(await issueViews(db, ids), query, total);
}

/** A definition's advice, which for a CVE starts with the version that fixes this issue. */
export function solutionOf({ type, software }: IssueView, advice: string): string {
  if (type !== 'cve' || !software) return advice;
  const { name, fixedIn } = software;
  return `${fixedIn ? `It is fixed in ${name} ${fixedIn}.` : `The feeds name no version of ${name} that fixes it.`} ${advice}`;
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
  const ruleIds = [issue.statusRuleId, issue.ratingRuleId].filter((rule) => rule !== null);
  const rules = await db.issueRule.findMany({ where: { tenantId: db.tenantId, id: { in: ruleIds } } });
  return {
    ...view,
    description,
    solution: solutionOf(view, solution),
    references,
    kev: issueDetail.shape.kev.parse(kev),
    evidence: issue.evidence,
    requests: issueDetail.shape.requests.parse(issue.requests),
    closedReason: issue.closedReason,
    sightings: await sightingsOf(db, issue),
    notes: await commentsOn(db, sql`i.id = ${id}::uuid`),
    baseScore: issue.ownScore ?? issue.definition.score,
    rules: await withReadableReasons(db, rules),
    retest,
  };
}
