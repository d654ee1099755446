import type { TenantContext } from '@foreshore/runtime';
import {
  webhook,
  webhookChange,
  WEBHOOK_FIELDS,
  WEBHOOK_KINDS,
  type WebhookFields,
} from '@foreshore/shared/schemas/webhooks';
import { z } from 'zod';
import { type Connection, connectionsOf, saveOwn, secretOf } from '../integrations/index.ts';

const { shape } = webhook;

const settingsSchema = webhook.pick({ host: true, events: true }).extend({
  kind: shape.kind.default('webhook'),
  format: shape.format.default('batch'),
  query: shape.query.default(''),
  options: shape.options.default({}),
  headerNames: shape.headerNames.default([]),
});
type Settings = z.output<typeof settingsSchema>;

const sealedSchema = webhookChange.extend({ url: z.string(), secret: z.string() });

export type WebhookConnection = Connection & { settings: Settings };

/** All that a webhook is, with its secrets in the clear. `secret` signs its messages. */
export type Endpoint = Pick<Settings, 'kind' | 'format' | 'events' | 'query'> &
  WebhookFields & { url: string; secret: string; headers?: Record<string, string> };

/** The tenant's own, and the provider's. */
export const webhooksOf = async (context: TenantContext): Promise<WebhookConnection[]> =>
  (await connectionsOf(context, 'webhook')).map((connection) => ({
    ...connection,
    settings: settingsSchema.parse(connection.row.settings),
  }));

export function endpointOf(context: TenantContext, { row, settings }: WebhookConnection): Endpoint {
  const { kind, format, events, query, options } = settings;
  return { ...options, ...sealedSchema.parse(secretOf(context, row)), kind, format, events, query };
}

export async function saveEndpoint(context: TenantContext, slot: string, endpoint: Endpoint): Promise<string> {
  const { kind, format, events, query, url, secret, headers = {} } = endpoint;
  const part = (isSecret: boolean): Record<string, string> =>
    Object.fromEntries(
      WEBHOOK_FIELDS.flatMap((name) => {
        const value = endpoint[name];
        return value && Boolean(WEBHOOK_KINDS[kind].fields[name]?.isSecret) === isSecret ? [[name, value]] : [];
      }),
    );
  const { host } = new URL(url);
  const settings: Settings = {
    kind,
    format,
    host,
    events,
    query,
    options: part(false),
    headerNames: Object.keys(headers),
  };
  const { id } = await saveOwn(context, 'webhook', { slot, settings, secret: { ...part(true), url, secret, headers } });
  return id;
}
