import { randomUUID } from 'node:crypto';
import { sendToSentinel, sendToSplunk, sendToSyslog, toOcsf } from '@foreshore/connectors/siem';
import { postWebhook } from '@foreshore/connectors/webhooks';
import { publicUrlOf, type Runtime, type TenantContext, VERSION } from '@foreshore/runtime';
import type { FullEvent } from '@foreshore/shared/schemas/webhooks';
import type { NamedPlace } from '../integrations/index.ts';
import { consoleLink } from '../mail/index.ts';
import { type Endpoint, endpointOf, type WebhookConnection } from './store.ts';

const ITEMS_IN_A_BATCH = 500;

/** This many of the longest events stay under the 1 MB that Azure Monitor and Splunk Cloud take in a request. */
const EVENTS_FOR_A_SIEM = 50;

/** What a delivery stores, for every format. It becomes OCSF only as it leaves, and so after redaction. */
export interface Payload {
  type: string;
  timestamp: string;
  /** The items are `FullEvent`s, except in the format `batch`. */
  data: { tenant: { id: string; name: string }; items: object[] };
}

export function itemsPerMessage({ kind, format }: Pick<Endpoint, 'kind' | 'format'>): number {
  if (kind !== 'webhook') return EVENTS_FOR_A_SIEM;
  return format === 'batch' ? ITEMS_IN_A_BATCH : 1;
}

async function send({ network, settings }: Runtime, endpoint: Endpoint, id: string, payload: Payload): Promise<void> {
  const fetch = network.fetchGuarded;
  if (endpoint.format !== 'ocsf') return postWebhook(fetch, endpoint, id, payload);
  const { tenant, items } = payload.data;
  const events = (items as FullEvent[]).map((item) => toOcsf(payload.type, item, { tenant, version: VERSION }));
  switch (endpoint.kind) {
    case 'splunk':
      return sendToSplunk(fetch, endpoint, events);
    case 'sentinel':
      return sendToSentinel(fetch, endpoint, events);
    case 'syslog':
      return sendToSyslog(network.sendGuarded, endpoint, events, new URL(publicUrlOf(settings)).hostname);
    default:
      for (const event of events) await postWebhook(fetch, endpoint, id, event);
  }
}

export const sendWebhook = (
  context: TenantContext,
  connection: WebhookConnection,
  id: string,
  payload: Payload,
): Promise<void> => send(context.runtime, endpointOf(context, connection), id, payload);

export function sendTest({ runtime, tenantId, tenantName }: NamedPlace, endpoint: Endpoint): Promise<void> {
  const [id, time] = [randomUUID(), new Date().toISOString()];
  const url = consoleLink(runtime.settings, '/integrations', { tenant: tenantId });
  const items: FullEvent[] = endpoint.format === 'ocsf' ? [{ id, time, text: 'Test event from Foreshore', url }] : [];
  const data = { tenant: { id: tenantId, name: tenantName }, items };
  return send(runtime, endpoint, id, { type: 'test', timestamp: time, data });
}
