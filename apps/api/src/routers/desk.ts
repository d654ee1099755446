import * as desk from '@foreshore/core/providers/desk';
import { newComment } from '@foreshore/shared/schemas/comments';
import { epochSeconds, id, pageOf } from '@foreshore/shared/schemas/common';
import * as schemas from '@foreshore/shared/schemas/desk';
import { outcome } from '@foreshore/shared/schemas/outcome';
import { bulkResult } from '@foreshore/shared/schemas/selection';
import { z } from 'zod';
import { signedIn } from '../procedures.ts';

const QUEUE_COLUMNS = [
  'rank',
  'tenant.name',
  'title',
  'hostnames',
  'severity.rating',
  'priority',
  'issuesCount',
  'kevCount',
  'newCount',
  'overdueCount',
  'dueAt',
  'assignees',
  'jiraIssueUrl',
  'snoozedUntil',
  'solution',
  'id',
];

export const queue = signedIn('view', 'Portfolio')
  .meta({
    rest: 'GET /portfolio/fix-first',
    summary: 'One queue of the actions of all your tenants, most urgent first',
    csv: (input: object) => ({ columns: QUEUE_COLUMNS, input }),
  })
  .input(schemas.queueRowQuery)
  .output(pageOf(schemas.queueRow))
  .query(({ ctx, input }) => desk.listQueueRows(ctx.runtime, ctx.caller, input));

export const row = signedIn('view', 'Portfolio')
  .meta({ rest: 'GET /portfolio/fix-first/row', summary: 'A row of the queue, with its issues, comments and retests' })
  .input(z.object({ id: schemas.rowId }))
  .output(schemas.queueRowDetail)
  .query(({ ctx, input }) => desk.getQueueRow(ctx.runtime, ctx.caller, input.id));

export const assign = signedIn('update', 'Portfolio')
  .meta({ rest: 'POST /portfolio/fix-first/assign', summary: 'Assign the open issues of rows of the queue' })
  .input(schemas.rowSelection.extend({ assigneeId: id.nullable() }))
  .output(bulkResult)
  .mutation(({ ctx, input }) => desk.assignRows(ctx.runtime, ctx.caller, input));

export const comment = signedIn('update', 'Portfolio')
  .meta({ rest: 'POST /portfolio/fix-first/comment', summary: 'Comment on the open issues of rows of the queue' })
  .input(schemas.rowSelection.extend(newComment.shape))
  .output(bulkResult)
  .mutation(({ ctx, input }) => desk.commentOnRows(ctx.runtime, ctx.caller, input));

export const snooze = signedIn('update', 'Portfolio')
  .meta({ rest: 'POST /portfolio/fix-first/snooze', summary: 'Keep rows out of the queue for a while' })
  .input(
    schemas.rowSelection.extend({ until: epochSeconds.nullable().describe('Epoch seconds, or null to wake them.') }),
  )
  .output(bulkResult)
  .mutation(({ ctx, input }) => desk.snoozeRows(ctx.runtime, ctx.caller, input));

export const retest = signedIn('update', 'Portfolio')
  .meta({ rest: 'POST /portfolio/fix-first/retest', summary: 'Run the checks behind rows of the queue again now' })
  .input(schemas.rowSelection)
  .output(bulkResult)
  .mutation(({ ctx, input }) => desk.retestRows(ctx.runtime, ctx.caller, input));

export const changes = signedIn('view', 'Portfolio')
  .meta({
    rest: 'GET /portfolio/changes',
    summary: 'What appeared, went away or changed at all your tenants, newest first',
  })
  .input(schemas.customerChangeQuery)
  .output(pageOf(schemas.customerChange))
  .query(({ ctx, input }) => desk.listAllChanges(ctx.runtime, ctx.caller, input));

export const digest = signedIn('view', 'Portfolio')
  .meta({ rest: 'GET /portfolio/digest', summary: 'Whether you get the weekly digest' })
  .output(schemas.digestSetting)
  .query(({ ctx }) => desk.getDigestSetting(ctx.runtime, ctx.caller));

export const setDigest = signedIn('update', 'Portfolio')
  .meta({ rest: 'PUT /portfolio/digest', summary: 'Turn your weekly digest on or off' })
  .input(z.object({ isOn: z.boolean() }))
  .output(schemas.digestSetting)
  .mutation(({ ctx, input }) => desk.setDigestSetting(ctx.runtime, ctx.caller, input.isOn));

export const sendDigest = signedIn('update', 'Portfolio')
  .meta({ rest: 'POST /portfolio/digest/send', summary: 'Mail yourself the digest of the last 7 days now' })
  .output(outcome)
  .mutation(({ ctx }) => desk.sendDigestNow(ctx.runtime, ctx.caller));
