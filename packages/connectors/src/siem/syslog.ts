import { Forbidden, type Network } from '@foreshore/network';
import { messageOf } from '@foreshore/shared/errors';
import type { WebhookFields } from '@foreshore/shared/schemas/webhooks';
import { ServiceError } from '../http/index.ts';
import { asciiJson, type OcsfEvent } from './ocsf.ts';

const DEFAULT_PORT = 6514;
const LOCAL0 = 16;

/** Syslog's informational, notice, warning, error and critical, by OCSF's severity. */
const SEVERITIES = { 1: 6, 2: 5, 3: 4, 4: 3, 5: 2 };

/** An RFC 5424 message behind its length, as RFC 5425 frames it. It is all ASCII, so it needs no byte order mark. */
function frameOf(event: OcsfEvent, ownHost: string): string {
  const priority = LOCAL0 * 8 + SEVERITIES[event.severity_id];
  const header = `<${priority}>1 ${new Date(event.time).toISOString()} ${ownHost} foreshore - ${event.metadata.event_code}`;
  const message = `${header} - ${asciiJson(event)}`;
  return `${message.length} ${message}`;
}

/** Sends events over one connection. Syslog has no receipts, so a connection that closes in good order counts as one. */
export async function sendToSyslog(
  send: Network['sendGuarded'],
  { url, authority, clientCertificate, clientKey }: WebhookFields & { url: string },
  events: OcsfEvent[],
  ownHost: string,
): Promise<void> {
  const { host, hostname, port } = new URL(url);
  await send(
    { host: hostname.replaceAll(/[[\]]/g, ''), port: Number(port || DEFAULT_PORT) },
    events.map((event) => frameOf(event, ownHost)).join(''),
    { ca: authority, cert: clientCertificate, key: clientKey },
  ).catch((error: unknown) => {
    throw new ServiceError(`Cannot send to ${host}: ${messageOf(error)}`, { isFinal: error instanceof Forbidden });
  });
}
