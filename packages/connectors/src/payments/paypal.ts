import { createHash } from 'node:crypto';
import type { Fetch } from '@foreshore/network';
import { afterPeriod } from '@foreshore/shared/plans';
import { truncate } from '@foreshore/shared/text';
import { ago, days, fromNow, hours } from '@foreshore/shared/time';
import { z } from 'zod';
import { isSuccess, parsedJson, refusal, type ServiceResponse, request, ServiceError } from '../http/index.ts';
import { ABANDONED, type Charge, type Handle, type Order, type Provider, UNOPENED } from './provider.ts';

/** An order that nobody has approved by then is given up. */
const APPROVAL_LIFE = days(1);

const SIGNATURE_FIELDS = ['auth_algo', 'cert_url', 'transmission_id', 'transmission_sig', 'transmission_time'];

const moment = z.coerce.date();
const created = z.object({ id: z.string() });
const complaint = z.object({ message: z.string().optional(), error_description: z.string().optional() });

const subscription = z.object({
  status: z.string(),
  custom_id: z.string().optional(),
  billing_info: z.object({ next_billing_time: moment.optional(), failed_payments_count: z.int() }).partial().optional(),
});

const transaction = z.object({
  id: z.string(),
  status: z.string(),
  time: moment,
  amount_with_breakdown: z.object({ gross_amount: z.object({ value: z.coerce.number() }) }),
});

const event = z.object({
  resource: z.object({ id: z.string().optional(), billing_agreement_id: z.string().optional() }).optional(),
});

const STATES: Partial<Record<string, Charge['state']>> = {
  COMPLETED: 'paid',
  PARTIALLY_REFUNDED: 'paid',
  REFUNDED: 'refunded',
  PENDING: 'pending',
};

function chargeOf({ id, status, time, amount_with_breakdown }: z.output<typeof transaction>): Charge {
  const state = STATES[status] ?? 'failed';
  return {
    reference: id,
    amountCents: Math.round(amount_with_breakdown.gross_amount.value * 100),
    state,
    reason: state === 'failed' ? 'PayPal could not collect it.' : null,
    createdAt: time,
  };
}

/** A subscription is active before its first payment has cleared, so the payments decide. */
function paidUntilOf(
  { period, creditUntil }: Handle,
  { status, billing_info: billing }: z.output<typeof subscription>,
  charges: Charge[],
): Date | undefined {
  const paid = charges.filter(({ state }) => state === 'paid' || state === 'refunded');
  if (paid.length === 0) return (status === 'ACTIVE' && creditUntil) || undefined;
  const end = afterPeriod(new Date(Math.max(...paid.map(({ createdAt }) => createdAt.getTime()))), period);
  // PayPal's own date is the exact one, unless it has moved on past a payment that was not made.
  const next = billing?.failed_payments_count ? undefined : billing?.next_billing_time;
  return next && next.getTime() < end.getTime() + days(2) ? next : end;
}

interface Account {
  url: string;
  clientId: string;
  secret: string;
  webhookId: string;
}

/** Where the ids of the plans made at PayPal are kept. */
type PlanStore = (key: string, create: () => Promise<string>) => Promise<string>;

export function paypal(fetch: Fetch, account: Account, planIdOf: PlanStore): Provider {
  let token: string | undefined;

  function parse<T>(reply: ServiceResponse, schema: z.ZodType<T>): T {
    const { message, error_description } = complaint.safeParse(parsedJson(reply)).data ?? {};
    if (!isSuccess(reply)) throw refusal('PayPal', reply, message ?? error_description ?? '');
    const parsed = schema.safeParse(parsedJson(reply));
    if (!parsed.success) throw new ServiceError('PayPal gave a reply that cannot be read', { status: reply.status });
    return parsed.data;
  }

  async function logIn(): Promise<string> {
    const reply = await request(fetch, new URL('/v1/oauth2/token', account.url).href, {
      method: 'POST',
      headers: {
        Authorization: `Basic ${Buffer.from(`${account.clientId}:${account.secret}`).toString('base64')}`,
        'Content-Type': 'application/x-www-form-urlencoded',
      },
      body: 'grant_type=client_credentials',
    });
    return parse(reply, z.object({ access_token: z.string() })).access_token;
  }

  /** A GET, or with a body a POST. The token is kept until PayPal refuses it. */
  async function call(path: string, body?: string, requestId?: string): Promise<ServiceResponse> {
    const send = (bearer: string): Promise<ServiceResponse> =>
      request(fetch, new URL(path, account.url).href, {
        method: body ? 'POST' : 'GET',
        body,
        headers: {
          Authorization: `Bearer ${bearer}`,
          'Content-Type': 'application/json',
          ...(requestId && { 'PayPal-Request-Id': requestId }),
        },
      });
    const reply = token ? await send(token) : undefined;
    return reply && reply.status !== 401 ? reply : send((token = await logIn()));
  }

  const create = async (path: string, body: object): Promise<string> =>
    parse(await call(path, JSON.stringify(body)), created).id;

  function planFor({ brand, description, priceCents, period }: Order): Promise<string> {
    const terms = JSON.stringify([account.url, account.clientId, brand, description, priceCents, period]);
    return planIdOf(createHash('sha256').update(terms).digest('hex'), async () =>
      create('/v1/billing/plans', {
        product_id: await create('/v1/catalogs/products', { name: truncate(brand, 127), type: 'SERVICE' }),
        name: truncate(description, 127),
        billing_cycles: [
          {
            frequency: { interval_unit: period === 'yearly' ? 'YEAR' : 'MONTH', interval_count: 1 },
            tenure_type: 'REGULAR',
            sequence: 1,
            total_cycles: 0,
            pricing_scheme: { fixed_price: { value: (priceCents / 100).toFixed(2), currency_code: 'USD' } },
          },
        ],
        payment_preferences: { auto_bill_outstanding: false, payment_failure_threshold: 1 },
      }),
    );
  }

  const pathOf = ({ checkoutId }: Handle): string => `/v1/billing/subscriptions/${encodeURIComponent(checkoutId)}`;

  async function subscriptionOf(handle: Handle): Promise<z.output<typeof subscription> | undefined> {
    const reply = await call(pathOf(handle));
    if (reply.status === 404) return undefined;
    const found = parse(reply, subscription);
    if (found.custom_id !== handle.id) throw new ServiceError("PayPal's subscription is of another order");
    return found;
  }

  return {
    async open(order) {
      const body = {
        plan_id: await planFor(order),
        custom_id: order.id,
        start_time: order.creditUntil ?? undefined,
        application_context: {
          brand_name: truncate(order.brand, 127),
          shipping_preference: 'NO_SHIPPING',
          user_action: 'SUBSCRIBE_NOW',
          return_url: order.returnUrl,
          cancel_url: order.cancelUrl,
        },
      };
      const { id, links } = parse(
        await call('/v1/billing/subscriptions', JSON.stringify(body), order.id),
        created.extend({ links: z.array(z.object({ rel: z.string(), href: z.url({ protocol: /^https?$/ }) })) }),
      );
      const url = links.find(({ rel }) => rel === 'approve')?.href;
      if (!url) throw new ServiceError('PayPal gave no page for approval');
      return { checkoutId: id, url };
    },

    async read(handle) {
      const found = await subscriptionOf(handle);
      if (!found) return ABANDONED;
      if (found.status === 'APPROVAL_PENDING') return handle.createdAt < ago(APPROVAL_LIFE) ? ABANDONED : UNOPENED;

      const range = new URLSearchParams({
        start_time: new Date(handle.createdAt.getTime() - hours(1)).toISOString(),
        end_time: fromNow(hours(1)).toISOString(),
      });
      const { transactions = [] } = parse(
        await call(`${pathOf(handle)}/transactions?${range.toString()}`),
        z.object({ transactions: z.array(transaction).optional() }),
      );
      const charges = transactions.map(chargeOf);
      const isCancelled = found.status === 'CANCELLED' || found.status === 'EXPIRED';
      return {
        isApproved: true,
        paidUntil: paidUntilOf(handle, found, charges),
        isCancelled,
        isOver: isCancelled && charges.every(({ state }) => state !== 'pending'),
        charges,
      };
    },

    async stop(handle) {
      const status = (await subscriptionOf(handle))?.status;
      if (status !== 'ACTIVE' && status !== 'SUSPENDED') return;
      parse(await call(`${pathOf(handle)}/cancel`, JSON.stringify({ reason: 'Cancelled or replaced' })), z.unknown());
    },

    async verify({ body, headers }) {
      const signature = SIGNATURE_FIELDS.map((field) => [field, headers[`paypal-${field.replace('_', '-')}`]] as const);
      const told = event.safeParse(parsedJson({ text: body })).data;
      if (!told || signature.some(([, value]) => !value)) return undefined;

      // The signature covers the bytes, so they go in as they came. Being one JSON value, they can add no field.
      const fields = JSON.stringify({ ...Object.fromEntries(signature), webhook_id: account.webhookId });
      const reply = await call(
        '/v1/notifications/verify-webhook-signature',
        `${fields.slice(0, -1)},"webhook_event":${body}}`,
      );
      if (reply.status === 400) return undefined;
      if (parse(reply, z.object({ verification_status: z.string() })).verification_status !== 'SUCCESS')
        return undefined;
      return [told.resource?.id, told.resource?.billing_agreement_id].filter((named) => named !== undefined);
    },
  };
}
