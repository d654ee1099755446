import { z } from 'zod';
import { assetRef } from './assets.ts';
import { isShared } from './comments.ts';
import { epochSeconds, id, searchText, timestamp, person } from './common.ts';

export const MAX_RULES = 200;
export const MAX_REASON_LENGTH = 1000;

export const RULE_ACTIONS = {
  accept: 'Accept the risk',
  suppress: 'Mark as false positive',
  rerate: 'Change the score',
} as const;

const action = z.enum(['accept', 'suppress', 'rerate']);

const condition = searchText.min(1, 'It cannot be empty. Leave it out to match any.');

/** An issue must meet every condition that is given, and at least one must be. */
export const ruleFields = z.object({
  action,
  score: z.number().min(0).max(10).multipleOf(0.1, 'A score has one decimal.').nullish().describe('For `rerate`.'),
  reason: z.string().trim().min(1, 'Give a reason.').max(MAX_REASON_LENGTH),
  isShared,
  alertId: condition.nullish().describe("A check's id or a CVE's."),
  tag: condition.nullish().describe('Assets with this tag, and the ports of addresses with it.'),
  assetId: id.nullish().describe('This asset and what lies under it.'),
  expiresAt: epochSeconds.nullish(),
});
export type RuleFields = z.output<typeof ruleFields>;

export const ruleReason = z.string().nullable().describe("Null when it is for the provider's staff alone.");

export const rule = z.object({
  id,
  action,
  score: z.number().nullable(),
  reason: ruleReason,
  isShared: z.boolean().describe('Every member can read the reason.'),
  alertId: z.string().nullable(),
  name: z.string().nullable().describe('Of the check or CVE.'),
  tag: z.string().nullable(),
  assetId: id.nullable(),
  asset: assetRef.nullable().describe('Null also when the asset has been removed.'),
  issuesCount: z.int().describe('List them with `ruleID`.'),
  withheldCount: z.int().describe("Open issues that it matches, and leaves alone without the provider's approval."),
  isDeclined: z.boolean().describe('The provider has refused that approval.'),
  isFromTier: z.boolean().describe('It can be changed only on the tier.'),
  isExpired: z.boolean(),
  expiresAt: timestamp.nullable(),
  createdBy: person.nullable(),
  createdAt: timestamp,
});
export type RuleView = z.input<typeof rule>;
