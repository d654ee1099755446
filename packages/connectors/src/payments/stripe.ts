import type { Fetch } from '@foreshore/network';
import { epochOf, fromNow, hours, seconds } from '@foreshore/shared/time';
import type { Stripe } from 'stripe';
import { z } from 'zod';
import { ServiceError } from '../http/index.ts';
import { ABANDONED, type Charge, type Provider, type Reading, UNOPENED } from './provider.ts';

const CHECKOUT_LIFE = hours(1);

const dateOf = (epoch: number): Date => new Date(seconds(epoch));

/** A checkout and a subscription have their own id; an invoice names its subscription. */
const eventObject = z.object({
  id: z.string().optional(),
  parent: z.object({ subscription_details: z.object({ subscription: z.string() }).nullish() }).nullish(),
});

function chargesOf({
  id,
  status,
  total,
  amount_paid,
  attempted,
  created,
  status_transitions,
}: Stripe.Invoice): Charge[] {
  if (status === 'draft' || total <= 0) return [];
  const unpaid = { reference: id, amountCents: total, createdAt: dateOf(created) };
  if (status === 'paid') {
    const createdAt = dateOf(status_transitions.paid_at ?? created);
    return [{ reference: id, amountCents: amount_paid, createdAt, state: 'paid', reason: null }];
  }
  if (status === 'open' && !attempted) return [{ ...unpaid, state: 'pending', reason: null }];
  const reason = status === 'open' ? 'The card could not be charged.' : 'It was never collected.';
  return [{ ...unpaid, state: 'failed', reason }];
}

/** Stripe moves the period on before it collects, so a period counts only while the subscription is in good standing. */
function paidUntilOf(subscription: Stripe.Subscription, invoices: Stripe.Invoice[]): Date | undefined {
  const { status, ended_at, items } = subscription;
  const [item] = items.data;
  if (!item || status === 'incomplete' || status === 'incomplete_expired') return undefined;
  if (status === 'active' || status === 'trialing') return dateOf(item.current_period_end);
  const isSettled = invoices.find((invoice) => invoice.status !== 'draft')?.status === 'paid';
  return dateOf(ended_at && isSettled ? ended_at : item.current_period_start);
}

export function stripe(fetch: Fetch, account: { secretKey: string; webhookSecret: string }): Provider {
  async function withSdk<T>(work: (sdk: Stripe) => Promise<T>): Promise<T> {
    // The SDK is large, and most installations never take a payment.
    const { Stripe: Sdk } = await import('stripe');
    const httpClient = Sdk.createFetchHttpClient(fetch as unknown as typeof globalThis.fetch);
    const sdk = new Sdk(account.secretKey, {
      httpClient,
      telemetry: false,
      timeout: seconds(20),
      maxNetworkRetries: 1,
    });
    try {
      return await work(sdk);
    } catch (error) {
      if (!(error instanceof Sdk.errors.StripeError)) throw error;
      const { statusCode: status, message } = error;
      throw new ServiceError(status ? `Stripe answered ${status}: ${message}` : 'Cannot reach Stripe', { status });
    }
  }

  async function checkoutOf(sdk: Stripe, id: string): Promise<[Stripe.Checkout.Session, Stripe.Subscription | null]> {
    const session = await sdk.checkout.sessions.retrieve(id, { expand: ['subscription'] });
    return [session, typeof session.subscription === 'string' ? null : session.subscription];
  }

  return {
    open: (order) =>
      withSdk(async (sdk) => {
        const price_data = {
          currency: 'usd',
          unit_amount: order.priceCents,
          recurring: { interval: order.period === 'yearly' ? 'year' : 'month' },
          product_data: { name: `${order.brand}: ${order.description}` },
        } as const;
        const { id, url } = await sdk.checkout.sessions.create(
          {
            mode: 'subscription',
            line_items: [{ price_data, quantity: 1 }],
            adaptive_pricing: { enabled: false },
            client_reference_id: order.id,
            customer_email: order.email,
            subscription_data: {
              metadata: { order: order.id },
              trial_end: order.creditUntil ? epochOf(order.creditUntil) : undefined,
            },
            expires_at: epochOf(fromNow(CHECKOUT_LIFE)),
            success_url: order.returnUrl,
            cancel_url: order.cancelUrl,
          },
          { idempotencyKey: order.id },
        );
        if (!url) throw new ServiceError('Stripe gave no checkout page');
        return { checkoutId: id, url };
      }),

    read: ({ id, checkoutId }) =>
      withSdk(async (sdk): Promise<Reading> => {
        const [session, subscription] = await checkoutOf(sdk, checkoutId);
        if (session.client_reference_id !== id) throw new ServiceError("Stripe's checkout is of another order");
        if (!subscription) return session.status === 'expired' ? ABANDONED : UNOPENED;

        const { data: invoices } = await sdk.invoices.list({ subscription: subscription.id, limit: 100 });
        const charges = invoices.flatMap(chargesOf);
        // A bank debit makes the subscription active days before the money arrives.
        const isPaid = session.payment_status !== 'unpaid' || charges.some(({ state }) => state === 'paid');
        const isOver = subscription.status === 'canceled' || subscription.status === 'incomplete_expired';
        return {
          externalId: subscription.id,
          isApproved: true,
          paidUntil: isPaid ? paidUntilOf(subscription, invoices) : undefined,
          isCancelled: isOver || subscription.cancel_at_period_end || subscription.cancel_at !== null,
          isOver,
          charges,
        };
      }),

    stop: ({ checkoutId }) =>
      withSdk(async (sdk) => {
        const [session, subscription] = await checkoutOf(sdk, checkoutId);
        if (session.status === 'open') await sdk.checkout.sessions.expire(checkoutId);
        if (!subscription || ['canceled', 'incomplete_expired'].includes(subscription.status)) return;
        // One in arrears is ended at once, or Stripe would go on trying the card.
        if (subscription.status === 'active' || subscription.status === 'trialing')
          await sdk.subscriptions.update(subscription.id, { cancel_at_period_end: true });
        else await sdk.subscriptions.cancel(subscription.id);
      }),

    verify: ({ body, headers }) =>
      withSdk(async (sdk) => {
        const event = await sdk.webhooks
          .constructEventAsync(body, String(headers['stripe-signature']), account.webhookSecret)
          .catch(() => undefined);
        if (!event) return undefined;
        const { id, parent } = eventObject.safeParse(event.data.object).data ?? {};
        return [id, parent?.subscription_details?.subscription].filter((named) => named !== undefined);
      }),
  };
}
