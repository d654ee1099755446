import { plural } from './text.ts';

export const ACCOUNT_KINDS = ['admin_added', 'trial', 'paid'] as const;
export const PERIODS = ['monthly', 'yearly'] as const;
export type Period = (typeof PERIODS)[number];

export const PAYMENT_METHODS = {
  credit_card: 'Credit card',
  paypal: 'PayPal',
  bank_transfer: 'Bank transfer',
} as const;

export const TRIAL_ASSETS = 60;

/** Why someone was sent to the Billing tab, as its `ref` parameter. */
export const BILLING_REFS = ['expired-access', 'limit-reached', 'candidates-trial-limit', 'start-trial'] as const;
export type BillingRef = (typeof BILLING_REFS)[number];

/** The same day of a later month, or that month's last. */
export function afterPeriod(start: Date, period: Period): Date {
  const end = new Date(start);
  end.setUTCMonth(end.getUTCMonth() + (period === 'yearly' ? 12 : 1));
  if (end.getUTCDate() !== start.getUTCDate()) end.setUTCDate(0);
  return end;
}

export const describeLimit = (assets: number | null): string =>
  assets === null ? 'Scan any number of assets daily' : `Scan up to ${plural(assets, 'asset')} daily`;

export const formatDollars = (dollars: number): string =>
  dollars.toLocaleString('en', {
    style: 'currency',
    currency: 'USD',
    minimumFractionDigits: Number.isInteger(dollars) ? 0 : 2,
  });

export const formatPrice = (dollars: number, period: Period): string =>
  `${formatDollars(dollars)} a ${period === 'yearly' ? 'year' : 'month'}`;
