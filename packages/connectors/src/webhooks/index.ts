import { randomBytes } from 'node:crypto';
import type { Fetch } from '@foreshore/network';
import { epochOf } from '@foreshore/shared/time';
import { Webhook } from 'standardwebhooks';
import { isSuccess, request, ServiceError } from '../http/index.ts';

const GONE = 410;

export const newWebhookSecret = (): string => `whsec_${randomBytes(32).toString('base64')}`;

/** Sends a payload signed in the Standard Webhooks way. Any failure is worth a retry, except 410, which ends the endpoint. */
export async function postWebhook(
  fetch: Fetch,
  { url, secret, headers: own }: { url: string; secret: string; headers?: Record<string, string> },
  id: string,
  payload: object,
): Promise<void> {
  const body = JSON.stringify(payload);
  const now = new Date();
  const headers = {
    ...own,
    'Content-Type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(epochOf(now)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
  const reply = await request(fetch, url, { method: 'POST', headers, body });
  if (isSuccess(reply)) return;
  const { status, retryAfter } = reply;
  throw new ServiceError(`The endpoint answered ${status}`, {
    status,
    retryAfter,
    isFinal: status === GONE,
    isRevoked: status === GONE,
  });
}
