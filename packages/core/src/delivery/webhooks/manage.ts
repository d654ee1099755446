import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { ServiceError } from '@foreshore/connectors/http';
import { newWebhookSecret } from '@foreshore/connectors/webhooks';
import type { TenantContext } from '@foreshore/runtime';
import { givenIn } from '@foreshore/shared/collections';
import { conflict, messageOf, notFound } from '@foreshore/shared/errors';
import { type Webhook, WEBHOOK_FIELDS, type WebhookChange, type WebhookForm } from '@foreshore/shared/schemas/webhooks';
import { asUserError, type NamedPlace, removeOwn } from '../integrations/index.ts';
import { checkedUrl, checkEndpoint, requireSecretsIfMoved } from './checks.ts';
import { sendTest } from './send.ts';
import { type Endpoint, endpointOf, saveEndpoint, type WebhookConnection, webhooksOf } from './store.ts';

const MAX_WEBHOOKS = 20;

/** Replies by which a server says that nothing takes a POST at this path. */
const NO_ENDPOINT = new Set([404, 405, 410]);

/** Of the provider's, a tenant sees where its events go, and no more. */
export const listWebhooks = async (context: TenantContext): Promise<Webhook[]> =>
  (await webhooksOf(context)).map(({ row, origin, settings }) => ({
    ...origin,
    ...settings,
    ...(origin.isInherited && { query: '', options: {}, headerNames: [] }),
    id: row.id,
  }));

async function ownWebhook(context: TenantContext, id: string): Promise<WebhookConnection> {
  const found = (await webhooksOf(context)).find(({ origin }) => origin.id === id.toLowerCase());
  if (!found) throw notFound('Webhook');
  return found;
}

function withoutEmptyFields(endpoint: Endpoint): Endpoint {
  const kept = { ...endpoint };
  for (const name of WEBHOOK_FIELDS) if (!kept[name]) delete kept[name];
  return kept;
}

/** A receiver cannot know a new secret yet, so it may rightly refuse the signature. Any other failure is a wrong URL. */
function toleratedRefusal(error: unknown): string {
  const status = error instanceof ServiceError ? (error.circumstances.status ?? 0) : 0;
  return status >= 400 && !NO_ENDPOINT.has(status) ? messageOf(error) : asUserError(error);
}

/** Sends a test event first, which a SIEM must take. A plain webhook's signing secret is returned this once. */
export async function addWebhook(
  context: NamedPlace,
  form: WebhookForm,
): Promise<{ id: string; secret: string | null; testProblem: string | null }> {
  if ((await webhooksOf(context)).length >= MAX_WEBHOOKS) throw conflict(`A tenant can have ${MAX_WEBHOOKS} webhooks.`);
  const isPlain = form.kind === 'webhook';
  const endpoint = withoutEmptyFields({
    ...form,
    url: checkedUrl(form.kind, form.url),
    format: form.format ?? (isPlain ? 'batch' : 'ocsf'),
    query: form.query?.trim() ?? '',
    secret: newWebhookSecret(),
  });
  checkEndpoint(endpoint);
  const testProblem = await sendTest(context, endpoint).then(() => null, isPlain ? toleratedRefusal : asUserError);
  const id = await saveEndpoint(context, randomUUID(), endpoint);
  return { id, secret: isPlain ? endpoint.secret : null, testProblem };
}

/**
 * What is not given stays. A change in how it connects is saved only once a test event has been taken. So is any change
 * to a webhook that its endpoint has turned off, which turns it on again.
 */
export async function changeWebhook(context: NamedPlace, id: string, change: WebhookChange): Promise<void> {
  const connection = await ownWebhook(context, id);
  const before = endpointOf(context, connection);
  const { events = before.events, query = before.query, url = before.url, ...rest } = change;
  const connecting = withoutEmptyFields({ ...before, ...givenIn(rest), url: checkedUrl(before.kind, url) });
  const after = { ...connecting, events, query: query.trim() };
  requireSecretsIfMoved(before, after, change);
  checkEndpoint(after);
  if (connection.row.problem || !isDeepStrictEqual(before, connecting))
    await sendTest(context, after).catch(asUserError);
  await saveEndpoint(context, connection.row.slot, after);
}

export async function removeWebhook(context: TenantContext, id: string): Promise<void> {
  if (!(await removeOwn(context, 'webhook', id))) throw notFound('Webhook');
}

export async function testWebhook(context: NamedPlace, id: string): Promise<void> {
  await sendTest(context, endpointOf(context, await ownWebhook(context, id))).catch(asUserError);
}
