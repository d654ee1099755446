import { z } from 'zod';
import { LOCK_NAMES } from '../locks.ts';
import { email } from './accounts.ts';
import { id } from './common.ts';
import { rating } from './issues.ts';
import { notifySettings } from './notifications.ts';
import { ownPolicy, policy } from './policy.ts';
import { reportSchedule, reportType } from './reports.ts';
import { ruleFields } from './rules.ts';
import { queryTerms } from './saved.ts';

export const MAX_TIERS = 50;
const MAX_TIER_ITEMS = { rules: 50, reports: 10, alerts: 10, queries: 30 };

const itemId = id.optional().describe('Keep it when you change the item, so that customers keep their copies.');

const addressees = {
  toContacts: z.boolean().default(false).describe("Each customer's own contacts."),
  recipients: z.array(email).max(20).default([]).describe('The same addresses for every customer.'),
};
const isAddressed = ({ toContacts, recipients }: { toContacts: boolean; recipients: string[] }): boolean =>
  toContacts || recipients.length > 0;
const UNADDRESSED = { path: ['recipients'], message: "Give a recipient, or send it to the customer's contacts." };

/** An asset belongs to one customer, so a tier's rule names none. */
const tierRule = ruleFields.omit({ assetId: true, expiresAt: true }).extend({ id: itemId });
export type TierRule = z.output<typeof tierRule>;

const tierReport = z
  .object({
    id: itemId,
    type: reportType.default('executive_summary'),
    every: reportSchedule.shape.every,
    needsRelease: z.boolean().default(false).describe('Each run waits for an analyst to release it.'),
    ...addressees,
  })
  .refine(isAddressed, UNADDRESSED);
export type TierReport = z.output<typeof tierReport>;

const tierQuery = queryTerms.extend({ id: itemId });

const topics = notifySettings.shape;
const tierAlert = z
  .object({
    vulns: topics.vulns.default(true),
    minVulnRating: topics.minVulnRating.default('high'),
    assets: topics.assets.default(false),
    threats: topics.threats.default(true),
    health: topics.health.default(false),
    ...addressees,
  })
  .refine(isAddressed, UNADDRESSED);

export const tierTerms = z.object({
  name: z.string().trim().min(1, 'Enter a name.').max(60),
  policy: ownPolicy.describe("Over the provider's default policy, and under a customer's own."),
  rules: z.array(tierRule).max(MAX_TIER_ITEMS.rules),
  reports: z.array(tierReport).max(MAX_TIER_ITEMS.reports),
  queries: z.array(tierQuery).max(MAX_TIER_ITEMS.queries),
  alerts: z.array(tierAlert).max(MAX_TIER_ITEMS.alerts).describe("Mailed beside the customer's own."),
  locks: z.array(z.literal(LOCK_NAMES)).max(LOCK_NAMES.length).describe("What only the provider's staff may change."),
  approvalFrom: rating
    .nullable()
    .describe(
      "From this rating up, accepting a risk, or calling it false or fixed, waits for the provider's approval.",
    ),
});
export type TierTerms = z.output<typeof tierTerms>;

export const newTier = tierTerms.partial().required({ name: true });
export const tierChange = tierTerms.partial().extend({ id });

const listed = { id, recipients: z.array(z.string()) };
export const tier = tierTerms.extend({
  id,
  rules: z.array(tierRule.extend({ id })),
  queries: z.array(tierQuery.extend({ id })),
  reports: z.array(z.object({ ...tierReport.shape, ...listed })),
  alerts: z.array(z.object({ ...tierAlert.shape, recipients: listed.recipients })),
  inheritedPolicy: policy.describe('What applies where its policy sets nothing.'),
  customersCount: z.int(),
});
export type TierView = z.output<typeof tier>;
