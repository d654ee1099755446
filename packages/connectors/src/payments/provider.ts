import type { Period } from '@foreshore/shared/plans';

export interface Order {
  /** Ours. The provider hands it back with every read. */
  id: string;
  brand: string;
  description: string;
  priceCents: number;
  period: Period;
  /** The first charge waits until then. */
  creditUntil: Date | null;
  email: string;
  returnUrl: string;
  cancelUrl: string;
}

/** How an order is found again at the provider. */
export interface Handle extends Pick<Order, 'id' | 'period' | 'creditUntil'> {
  checkoutId: string;
  createdAt: Date;
}

export interface Charge {
  reference: string;
  amountCents: number;
  state: 'paid' | 'pending' | 'failed' | 'refunded';
  reason: string | null;
  createdAt: Date;
}

/** An order as the provider has it now. */
export interface Reading {
  externalId?: string;
  /** The buyer has been through the provider's pages. */
  isApproved: boolean;
  /** Absent until it is in force. */
  paidUntil?: Date;
  /** It will not renew. */
  isCancelled: boolean;
  /** Nothing more will happen to it. */
  isOver: boolean;
  charges: Charge[];
}

/** A webhook as it arrived. */
export interface Notice {
  body: string;
  headers: Record<string, string | string[] | undefined>;
}

export interface Provider {
  /** Returns the page to send the buyer to. */
  open(order: Order): Promise<{ checkoutId: string; url: string }>;
  read(handle: Handle): Promise<Reading>;
  /** Sees to it that nothing more is charged. What was paid for runs on. */
  stop(handle: Handle): Promise<void>;
  /** The provider's ids that a webhook speaks of, or undefined if it is not the provider's. Nothing else in it is believed. */
  verify(notice: Notice): Promise<string[] | undefined>;
}

export const UNOPENED: Reading = { isApproved: false, isCancelled: false, isOver: false, charges: [] };
export const ABANDONED: Reading = { ...UNOPENED, isCancelled: true, isOver: true };
