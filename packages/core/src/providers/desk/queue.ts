import { sql, type TenantDb } from '@foreshore/db';
import { ACTION_ID, isFixedBy } from '@foreshore/ledger/issues';
import { retestOf } from '@foreshore/ledger/retests';
import type { Runtime } from '@foreshore/runtime';
import { groupBy } from '@foreshore/shared/collections';
import { notFound } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import {
  ISSUES_IN_ROW,
  NEW_DAYS,
  type QueueRow,
  type QueueRowDetail,
  type QueueRowQuery,
} from '@foreshore/shared/schemas/desk';
import { ago, days, hours } from '@foreshore/shared/time';
import { commentsOn } from '../../triage/comments/index.ts';
import { explainActions } from '../../triage/fix-first/index.ts';
import { issueCondition, issueViews, listAssignees, listIssues, peopleBy } from '../../triage/issues/index.ts';
import { sumOf } from '../../triage/statistics/index.ts';
import { tenantsFor } from '../portfolio/reach.ts';
import { type RankedRow, rankRows } from './ranking.ts';
import { issuesOf, keyOf, OPEN } from './row-id.ts';

const RETESTS_SHOWN = 20;

/** Rows of one tenant. One whose issues were closed a moment ago is left out. */
async function describeRows(db: TenantDb, rows: (RankedRow & { rank: number })[]): Promise<QueueRow[]> {
  const actions = await explainActions(
    db,
    OPEN,
    rows.map(({ action, rank }) => ({ ...action, rank })),
  );
  const isShown = sql`${ACTION_ID} = ANY(${actions.map(({ id }) => id)}::text[])`;
  const assigned = await db.$queryRaw<{ actionId: string; assigneeId: string; count: number }[]>`
    SELECT ${ACTION_ID} AS "actionId", i.assignee_id AS "assigneeId", count(*)::int AS count
    FROM issues i WHERE ${issueCondition(db, { ...OPEN, isAssigned: true })} AND ${isShown} GROUP BY 1, 2 ORDER BY 3 DESC, 2`;
  const recent = await db.$queryRaw<{ actionId: string; count: number }[]>`
    SELECT ${ACTION_ID} AS "actionId", count(*)::int AS count
    FROM issues i WHERE ${issueCondition(db, { ...OPEN, createdAtGte: ago(days(NEW_DAYS)) })} AND ${isShown} GROUP BY 1`;
  const examples = await db.issue.findMany({
    where: { tenantId: db.tenantId, id: { in: actions.map(({ issueId }) => issueId) } },
    select: { id: true, jiraIssueUrl: true },
  });
  const personOf = await peopleBy(
    db,
    assigned.map(({ assigneeId }) => assigneeId),
  );

  return rows.flatMap(({ action: { id: actionID }, ...row }) => {
    const action = actions.find(({ id }) => id === actionID);
    if (!action) return [];
    const shares = assigned.filter(({ actionId }) => actionId === actionID);
    return {
      ...action,
      ...row,
      actionID,
      assignees: shares.flatMap(({ assigneeId }) => personOf(assigneeId) ?? []),
      unassignedCount: action.issuesCount - sumOf(shares, ({ count }) => count),
      newCount: recent.find(({ actionId }) => actionId === actionID)?.count ?? 0,
      jiraIssueUrl: examples.find(({ id }) => id === action.issueId)?.jiraIssueUrl ?? null,
    };
  });
}

/** One queue of what to do at all the caller's tenants, most urgent first. */
export async function listQueueRows(runtime: Runtime, caller: Identity, query: QueueRowQuery): Promise<Page<QueueRow>> {
  const ranked = (await rankRows(runtime, caller, query)).filter(
    ({ snoozedUntil }) => Boolean(snoozedUntil) === Boolean(query.isSnoozed),
  );
  const offset = offsetOf(query);
  const shown = ranked.slice(offset, offset + query.size).map((row, index) => ({ ...row, rank: offset + index + 1 }));
  const rows: QueueRow[] = [];
  for (const [tenantId, own] of groupBy(shown, ({ tenant }) => tenant.id))
    rows.push(...(await runtime.database.inTenant(tenantId, (db) => describeRows(db, own))));
  return toPage(
    rows.toSorted((one, other) => one.rank - other.rank),
    query,
    ranked.length,
  );
}

async function retestsOf(db: TenantDb, actionId: string): Promise<QueueRowDetail['retests']> {
  const latest = await db.$queryRaw<{ id: string }[]>`
    SELECT i.id FROM issues i WHERE i.tenant_id = ${db.tenantId}::uuid AND ${isFixedBy(actionId)} AND i.retest_at > ${ago(hours(1))}
    ORDER BY i.retest_at DESC LIMIT ${RETESTS_SHOWN}`;
  const retests: QueueRowDetail['retests'] = [];
  for (const { id, name, asset, hostnames } of await issueViews(
    db,
    latest.map((issue) => issue.id),
  )) {
    const retest = await retestOf(db, await db.issue.findFirstOrThrow({ where: { tenantId: db.tenantId, id } }));
    if (retest) retests.push({ ...retest, id, name, asset, hostnames });
  }
  return retests;
}

/** All that the queue's drawer shows. */
export async function getQueueRow(runtime: Runtime, caller: Identity, id: string): Promise<QueueRowDetail> {
  const { tenantId, actionId } = keyOf(id);
  const [tenant] = tenantsFor(caller, 'view', 'Issue', [tenantId]);
  if (!tenant) throw notFound('Row');
  const ranked = (await rankRows(runtime, caller, { tenantID: [tenantId] })).find(
    ({ action }) => action.id === actionId,
  );

  return runtime.database.inTenant(
    tenantId,
    async (db) => {
      // The retests are read first, so that one that has ended comes with the issues that it left open.
      const retests = await retestsOf(db, actionId);
      const [row = null] = ranked ? await describeRows(db, [{ ...ranked, rank: 1 }]) : [];
      const issues = await listIssues(db, {
        ...issuesOf(actionId),
        page: 1,
        size: ISSUES_IN_ROW,
        orderBy: '-severity',
      });
      return {
        tenant,
        row,
        retests,
        issues: issues.data,
        comments: await commentsOn(db, issueCondition(db, issuesOf(actionId))),
        members: await listAssignees(db),
      };
    },
    caller.id,
  );
}
