import * as tickets from '@foreshore/core/delivery/tickets';
import { byId, done, OK } from '@foreshore/shared/schemas/common';
import { actionSelection } from '@foreshore/shared/schemas/fix-first';
import { issueSelection } from '@foreshore/shared/schemas/issues';
import { filedTicket, mailedTicket } from '@foreshore/shared/schemas/tickets';
import { permitted, permittedInSteps } from '../procedures.ts';

export const forIssue = permittedInSteps('update', 'Issue')
  .meta({
    rest: 'POST /vulnerabilities/{id}/create-jira-issue',
    summary: 'Create a ticket for an issue, or return its ticket if that is still open',
  })
  .input(byId)
  .output(filedTicket)
  .mutation(({ ctx, input }) => tickets.ticketForIssue(ctx, input.id));

export const forAction = permittedInSteps('update', 'Issue')
  .meta({
    rest: 'POST /fix-first/create-jira-issue',
    summary: 'Create one ticket for the issues of a fix-first action',
  })
  .input(actionSelection)
  .output(filedTicket)
  .mutation(({ ctx, input }) => tickets.ticketForAction(ctx, input));

export const forSelection = permittedInSteps('update', 'Issue')
  .meta({
    rest: 'POST /vuln-bulk-actions/create-jira-issue',
    summary: 'Create one ticket for those of up to 1,000 issues that have no open one',
  })
  .input(issueSelection)
  .output(filedTicket)
  .mutation(({ ctx, input }) => tickets.ticketForSelection(ctx, input));

export const getMailed = permitted('view', 'Issue')
  .meta({ rest: 'GET /tickets/{id}', summary: 'A ticket that was sent by email, with its issues' })
  .input(byId)
  .output(mailedTicket)
  .query(({ ctx, input }) => tickets.getMailedTicket(ctx.db, input.id));

export const markDone = permitted('update', 'Issue')
  .meta({
    rest: 'POST /tickets/{id}/done',
    summary: 'Mark a ticket that was sent by email as done, and retest its issues',
  })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => tickets.markTicketDone(ctx.db, input.id).then(() => OK));
