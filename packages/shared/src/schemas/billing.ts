import { z } from 'zod';
import { ACCOUNT_KINDS, PERIODS } from '../plans.ts';
import { epochSeconds, id, paging, searchText, timestamp } from './common.ts';

const PRODUCT_ID = 79;
export const MAX_PRICES = 20;

const period = z.enum(PERIODS);
const method = z.enum(['credit_card', 'paypal', 'bank_transfer']);
const color = z.enum(['green', 'blue', 'yellow', 'red', 'gray']);
const assets = z.int('Enter a whole number of assets.').min(1, 'The least is 1.').max(10_000_000);

/** The most is Stripe's for one charge. */
const dollars = z
  .number('Enter an amount.')
  .min(1, 'The least is $1.')
  .max(999_999.99, 'The most is $999,999.99.')
  .refine((amount) => Number(amount.toFixed(2)) === amount, 'An amount has at most two decimals.')
  .describe('US dollars.');

export const billingQuery = z.object({
  page: paging.shape.page,
  size: paging.shape.size.unwrap().default(100),
  per_page: z.int().min(1).max(1000).optional().describe('Another name for `size`. It wins if both are given.'),
  product_id: z.literal(PRODUCT_ID).optional().describe('There is one product.'),
});
export type BillingQuery = z.output<typeof billingQuery>;

export const subscription = z.object({
  subscription_id: id,
  key: z.int().nullable().describe('The most assets that it scans. Null for no limit.'),
  price: z.number().describe('US dollars for each period.'),
  price_desc: z.string().describe('`Custom` for terms that the operator set.'),
  plan_desc: period.nullable(),
  payment_method: method.nullable(),
  proposal: z.literal([0, 1]),
  trial: z.literal([0, 1]),
  archived: z.boolean(),
  archived_at: timestamp.nullable(),
  cancelled: z.boolean(),
  starts_at: timestamp.nullable(),
  charge_at: timestamp.nullable().describe('The next payment. Null if it does not renew.'),
  refill_at: timestamp.nullable().describe('The end of the present period.'),
  state: z.object({
    name: z.enum(['Active', 'Scheduled', 'Checkout open', 'Waiting for payment', 'Expired', 'Replaced']),
    color,
    credits_available: z.int().nullable().describe('Room for further assets. Null for no limit.'),
  }),
});
export type SubscriptionView = z.input<typeof subscription>;

export const proposal = z.object({
  plan_id: id,
  name: z.string(),
  proposal_type: z.object({ name: z.enum(['Monthly', 'Yearly']) }),
  plan_desc: period,
  key: z.int().describe('Assets scanned daily.'),
  price: z.number().describe('US dollars for each period.'),
});
export type ProposalView = z.output<typeof proposal>;

export const planStatus = z.object({
  isBillingOn: z.boolean(),
  paymentMethods: z.array(z.enum(['credit_card', 'paypal'])),
  isTrial: z.boolean(),
  isPaid: z.boolean(),
  isAddedByAdmin: z.boolean(),
  isSubscriptionActive: z.boolean(),
  isSubscriptionExpired: z.boolean(),
  isCancelled: z.boolean(),
  isPaymentOverdue: z.boolean(),
  isLimitReached: z.boolean(),
  trialAssetsLimit: z.int().describe('-1 outside a trial.'),
  assetLimit: z.int().nullable(),
  billableAssets: z.int(),
  assetsBeyondLimit: z.int().describe('Found, and not scanned for want of room.'),
  hiddenCandidates: z.int(),
  endsAt: timestamp.nullable().describe('When scanning stops or stopped, unless something is paid.'),
});
export type PlanStatus = z.input<typeof planStatus>;

export const payment = z.object({
  payment_id: id,
  created_at: timestamp,
  amount: z.number().describe('US dollars.'),
  description: z.string(),
  payment_method: method,
  state: z.object({ name: z.string(), color, reason: z.string().nullable() }),
  invoice: z.object({ id, number: z.string() }).nullable(),
});
export type PaymentView = z.input<typeof payment>;

const priceList = z.object({ price_list: z.array(z.object({ key: z.int(), value: z.number() })) });
export const pricing = z.object({
  isBillingOn: z.boolean(),
  plan_schema: z.object({ monthly: priceList, yearly: priceList }),
});
export type Pricing = z.output<typeof pricing>;

export const priceChange = z.object({
  prices: z
    .array(z.object({ key: assets, monthly: dollars, yearly: dollars }))
    .max(MAX_PRICES)
    .refine((rows) => new Set(rows.map(({ key }) => key)).size === rows.length, 'Two plans have the same size.'),
});

/** Give `key` and `plan_desc`, or `plan_id`. */
export const planChoice = z.object({
  key: assets.optional().describe('The size of a plan in the price list.'),
  plan_desc: period.default('monthly'),
  plan_id: id.optional().describe('Of a proposal, in place of `key`.'),
});
export type PlanChoice = z.output<typeof planChoice>;

export const purchase = planChoice.extend({
  price: z.number().optional().describe('What the buyer was shown. The order is refused if the price is another.'),
});
export type Purchase = z.output<typeof purchase>;

export const orderSummary = z.object({
  description: z.string(),
  key: z.int(),
  plan_desc: period,
  price: z.number(),
  due_now: z.number(),
  starts_at: timestamp.nullable().describe('Null if it starts as soon as it is paid.'),
  charge_at: timestamp.nullable().describe('The first payment, if what is left of the present plan puts it off.'),
});
export type OrderSummary = z.input<typeof orderSummary>;

export const checkout = z.object({ subscription_id: id, url: z.string().describe('Where the buyer pays.') });

export const customerPlanQuery = paging.extend({ nameIncludes: searchText.optional() });

export const customerPlan = z.object({
  id,
  name: z.string(),
  kind: z.enum(ACCOUNT_KINDS),
  billableAssets: z.int(),
  subscription,
  proposal: proposal.nullable(),
});
export type CustomerPlan = z.input<typeof customerPlan>;

export const grant = z.object({
  id,
  kind: z.enum(['admin_added', 'trial']),
  key: assets.nullable().default(null).describe('Null for no limit, or in a trial for the usual one.'),
  days: z.int().min(1).max(3650).nullable().default(null).describe('Null for no end, or in a trial for `TRIAL_DAYS`.'),
});
export type Grant = z.output<typeof grant>;

export const bankTransfer = z.object({
  id,
  key: assets,
  plan_desc: period,
  amount: dollars,
  reference: z.string().trim().min(1, "Enter the bank's reference.").max(140),
  received_at: epochSeconds.optional().describe('Epoch seconds. By default now.'),
});
export type BankTransfer = z.output<typeof bankTransfer>;

export const newProposal = z.object({
  id,
  name: z.string().trim().min(1, 'Enter a name.').max(100),
  key: assets,
  plan_desc: period,
  price: dollars,
});
export type NewProposal = z.output<typeof newProposal>;
