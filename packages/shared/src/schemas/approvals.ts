import { z } from 'zod';
import { person, timestamp } from './common.ts';
import { issue } from './issues.ts';
import { tenantRef } from './portfolio.ts';
import { MAX_REASON_LENGTH, rule } from './rules.ts';

const requestId = z
  .string()
  .regex(/^[\da-f]{32}$/, 'Give the id of a request.')
  .describe('It changes when the customer changes the request, so that only what was read is approved.');

export const riskRequest = z.object({
  id: requestId,
  tenant: tenantRef,
  issue,
  status: issue.shape.requestedStatus.unwrap().describe('What the customer asks for.'),
  acceptedUntil: timestamp.nullable(),
  requestedBy: person.nullable(),
  note: z.string().nullable().describe('The latest comment on the issue by the person who asks.'),
  createdAt: timestamp,
});
export type RiskRequestView = z.input<typeof riskRequest>;

export const ruleRequest = z.object({
  id: requestId,
  tenant: tenantRef,
  rule,
});
export type RuleRequestView = z.input<typeof ruleRequest>;

export const approvalAnswer = z.object({
  ids: z.array(requestId).min(1).max(1000),
  isApproved: z.boolean(),
  reason: z.string().trim().max(MAX_REASON_LENGTH).optional().describe('The customer reads it.'),
});
export type ApprovalAnswer = z.output<typeof approvalAnswer>;
