import type { Fetch } from '@foreshore/network';
import type { WebhookFields } from '@foreshore/shared/schemas/webhooks';
import { z } from 'zod';
import { requestToken } from '../clouds/oauth.ts';
import { isSuccess, parsedJson, request, ServiceError } from '../http/index.ts';
import type { OcsfEvent } from './ocsf.ts';

/** Azure's public cloud, that of the US government, and that in China. */
const CLOUDS = [
  { monitor: 'monitor.azure.com', login: 'login.microsoftonline.com' },
  { monitor: 'monitor.azure.us', login: 'login.microsoftonline.us' },
  { monitor: 'monitor.azure.cn', login: 'login.partner.microsoftonline.cn' },
];

const FORBIDDEN = 403;
const NEEDS_ROLE =
  'The app needs the role Monitoring Metrics Publisher on the rule, which can take 30 minutes to apply.';

const fault = z.object({ error: z.object({ code: z.string(), message: z.string().optional() }) });

type Settings = WebhookFields & { url: string };

const cloudOf = ({ protocol, hostname }: URL): (typeof CLOUDS)[number] | undefined =>
  CLOUDS.find(({ monitor }) => protocol === 'https:' && hostname.endsWith(`.ingest.${monitor}`));

/** An access token opens every rule that the app may write to, so it is sent only to Azure. */
export const isSentinelEndpoint = (url: URL): boolean => cloudOf(url) !== undefined;

async function tokenFor(
  fetch: Fetch,
  { url, directoryId, clientId = '', clientSecret = '' }: Settings,
): Promise<string> {
  const cloud = cloudOf(new URL(url));
  if (!cloud) throw new ServiceError('That is not a logs ingestion endpoint', { isFinal: true });
  try {
    return await requestToken(
      { send: (to, init) => request(fetch, to, init) },
      'Microsoft',
      `https://${cloud.login}/${directoryId}/oauth2/v2.0/token`,
      {
        grant_type: 'client_credentials',
        client_id: clientId,
        client_secret: clientSecret,
        scope: `https://${cloud.monitor}/.default`,
      },
    );
  } catch (error) {
    // Client secrets expire. Events wait for the new one, and the connection stays on.
    if (!(error instanceof ServiceError)) throw error;
    throw new ServiceError(error.message, { retryAfter: error.circumstances.retryAfter });
  }
}

/** The columns of the stream that docs/siem.md declares. */
const rowOf = (event: OcsfEvent): object => ({
  TimeGenerated: new Date(event.time).toISOString(),
  EventUid: event.metadata.uid,
  EventType: event.metadata.event_code,
  TenantName: event.unmapped.tenant_name,
  Severity: event.severity,
  Message: event.message,
  Ocsf: event,
});

/** Sends events to the Logs Ingestion API in one call. Any refusal is worth a retry, since an admin can mend it. */
export async function sendToSentinel(fetch: Fetch, settings: Settings, events: OcsfEvent[]): Promise<void> {
  const { url, ruleId, stream } = settings;
  const path = `/dataCollectionRules/${ruleId}/streams/${stream}?api-version=2023-01-01`;
  const reply = await request(fetch, new URL(path, url).href, {
    method: 'POST',
    headers: { Authorization: `Bearer ${await tokenFor(fetch, settings)}`, 'Content-Type': 'application/json' },
    body: JSON.stringify(events.map(rowOf)),
  });
  if (isSuccess(reply)) return;
  const { status, retryAfter } = reply;
  const said = fault.safeParse(parsedJson(reply)).data?.error;
  const reason = status === FORBIDDEN ? NEEDS_ROLE : (said?.message ?? said?.code);
  throw new ServiceError(`Azure Monitor answered ${status}${reason ? `: ${reason}` : ''}`, { status, retryAfter });
}
