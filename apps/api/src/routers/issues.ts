import {
  assignIssues,
  getIssue,
  issueHistory,
  listAssignees,
  listIssues,
  listUniqueIssues,
  setIssueStatus,
  updateIssue,
} from '@foreshore/core/triage/issues';
import { listIssuesOpenAt } from '@foreshore/core/triage/past-issues';
import { requestRetest } from '@foreshore/ledger/retests';
import { byId, countChanged, id, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import {
  assignee,
  decision,
  issue,
  issueChange,
  issueDetail,
  issueEvent,
  issueQuery,
  issueSelection,
  uniqueIssue,
  uniqueIssueQuery,
} from '@foreshore/shared/schemas/issues';
import { bulkResult } from '@foreshore/shared/schemas/selection';
import { openAtQuery } from '@foreshore/shared/schemas/statistics';
import { permitted } from '../procedures.ts';

export const list = permitted('view', 'Issue')
  .meta({ rest: 'GET /vulnerabilities', summary: 'List issues' })
  .input(issueQuery)
  .output(pageOf(issue))
  .query(({ ctx, input }) => listIssues(ctx.db, input));

export const unique = permitted('view', 'Issue')
  .meta({ rest: 'GET /vulnerabilities-unique', summary: 'List each check or CVE once, with the assets it affects' })
  .input(uniqueIssueQuery)
  .output(pageOf(uniqueIssue))
  .query(({ ctx, input }) => listUniqueIssues(ctx.db, input));

export const openAt = permitted('view', 'Issue')
  .meta({ rest: 'GET /vulnerabilities-open-at', summary: 'List the issues that were open at a past moment' })
  .input(openAtQuery)
  .output(pageOf(issue))
  .query(({ ctx, input }) => listIssuesOpenAt(ctx.db, input));

export const get = permitted('view', 'Issue')
  .meta({ rest: 'GET /vulnerabilities/{id}', summary: 'Get an issue with its evidence' })
  .input(byId)
  .output(issueDetail)
  .query(({ ctx, input }) => getIssue(ctx.db, input.id));

export const history = permitted('view', 'Issue')
  .meta({ rest: 'GET /vulnerabilities/{id}/history', summary: 'Who changed what on an issue, newest first' })
  .input(byId.extend(paging.shape))
  .output(pageOf(issueEvent))
  .query(({ ctx, input }) => issueHistory(ctx.db, input));

export const update = permitted('update', 'Issue')
  .meta({ rest: 'PUT /vulnerabilities/{id}', summary: "Change an issue's status, note or assignee" })
  .input(byId.extend(issueChange.shape))
  .output(issueDetail)
  .mutation(async ({ ctx, input }) => {
    await updateIssue(ctx.db, input.id, input);
    return getIssue(ctx.db, input.id);
  });

export const retest = permitted('update', 'Issue')
  .meta({
    rest: 'POST /vulnerabilities/{id}/retest',
    summary: "Run an issue's check again now. Poll the issue's `retest`",
  })
  .input(byId)
  .output(issueDetail)
  .mutation(async ({ ctx, input }) => {
    await requestRetest(ctx.db, input.id);
    return getIssue(ctx.db, input.id);
  });

export const updateStatus = permitted('update', 'Issue')
  .meta({ rest: 'POST /vuln-bulk-actions/update-status', summary: 'Set the status of issues, by ids or by filter' })
  .input(issueChange.omit({ assigneeId: true }).extend({ ...issueSelection.shape, status: decision }))
  .output(bulkResult.omit({ skipped: true }))
  .mutation(({ ctx, input }) => setIssueStatus(ctx.db, input));

export const assign = permitted('update', 'Issue')
  .meta({ rest: 'POST /vuln-bulk-actions/assign', summary: 'Assign issues, by ids or by filter' })
  .input(issueSelection.extend({ assigneeId: id.nullable() }))
  .output(countChanged)
  .mutation(({ ctx, input }) => assignIssues(ctx.db, input));

export const assignees = permitted('view', 'Issue')
  .meta({ rest: 'GET /assignees', summary: 'List the people to whom an issue can be assigned' })
  .input(paging)
  .output(pageOf(assignee))
  .query(async ({ ctx, input }) => slicePage(await listAssignees(ctx.db), input));
