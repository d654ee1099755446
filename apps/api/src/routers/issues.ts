import { getIssue, listIssues, setIssueStatus } from '@foreshore/core/issues';
import { byId, countChanged, ids, pageOf } from '@foreshore/shared/schemas/common';
import { issue, issueDetail, issueQuery, issueStatus } from '@foreshore/shared/schemas/issues';
import { z } from 'zod';
import { permitted } from '../procedures.ts';

export const list = permitted('view', 'Issue')
  .meta({ rest: 'GET /vulnerabilities', summary: 'List issues' })
  .input(issueQuery)
  .output(pageOf(issue))
  .query(({ ctx, input }) => listIssues(ctx.db, input));

export const get = permitted('view', 'Issue')
  .meta({ rest: 'GET /vulnerabilities/{id}', summary: 'Get an issue with its evidence' })
  .input(byId)
  .output(issueDetail)
  .query(({ ctx, input }) => getIssue(ctx.db, input.id));

export const updateStatus = permitted('update', 'Issue')
  .meta({ rest: 'POST /vuln-bulk-actions/update-status', summary: 'Set the status of issues' })
  .input(z.object({ ids, status: issueStatus }))
  .output(countChanged)
  .mutation(({ ctx, input }) => setIssueStatus(ctx.db, input));
