import { answerApprovals, listRiskRequests, listRuleRequests } from '@foreshore/core/providers/approvals';
import { approvalAnswer, riskRequest, ruleRequest } from '@foreshore/shared/schemas/approvals';
import { pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import { bulkResult } from '@foreshore/shared/schemas/selection';
import { signedIn } from '../procedures.ts';

const RISK_COLUMNS = [
  'tenant.name',
  'issue.name',
  'issue.severity.rating',
  'issue.asset.value',
  'issue.hostnames',
  'status',
  'acceptedUntil',
  'requestedBy.email',
  'note',
  'createdAt',
  'id',
];

export const risks = signedIn('view', 'Portfolio')
  .meta({
    rest: 'GET /portfolio/approvals',
    summary: 'The risks that your customers ask to accept, or to call false',
    csv: (input: object) => ({ columns: RISK_COLUMNS, input }),
  })
  .input(paging)
  .output(pageOf(riskRequest))
  .query(({ ctx, input }) => listRiskRequests(ctx.runtime, ctx.caller, input));

export const rules = signedIn('view', 'Portfolio')
  .meta({ rest: 'GET /portfolio/approvals/rules', summary: "Your customers' standing rules that wait for approval" })
  .input(paging)
  .output(pageOf(ruleRequest))
  .query(async ({ ctx, input }) => slicePage(await listRuleRequests(ctx.runtime, ctx.caller), input));

export const answer = signedIn('update', 'Portfolio')
  .meta({ rest: 'POST /portfolio/approvals/answer', summary: 'Approve or decline requests of either kind' })
  .input(approvalAnswer)
  .output(bulkResult)
  .mutation(({ ctx, input }) => answerApprovals(ctx.runtime, ctx.caller, input));
