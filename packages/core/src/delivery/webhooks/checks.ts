import { createPrivateKey, X509Certificate } from 'node:crypto';
import { isSentinelEndpoint } from '@foreshore/connectors/siem';
import { invalid } from '@foreshore/shared/errors';
import {
  WEBHOOK_FIELDS,
  WEBHOOK_KINDS,
  type WebhookChange,
  type WebhookKind,
} from '@foreshore/shared/schemas/webhooks';
import { readQuery } from '../../query/read.ts';
import type { Endpoint } from './store.ts';

const isWeb = ({ protocol }: URL): boolean => /^https?:$/.test(protocol);

const ADDRESSES: Record<WebhookKind, (url: URL) => boolean> = {
  webhook: isWeb,
  splunk: isWeb,
  sentinel: isSentinelEndpoint,
  syslog: ({ protocol, hostname, username }) => protocol === 'tls:' && hostname !== '' && username === '',
};

/** A syslog server is often written as `host:port`. */
export function checkedUrl(kind: WebhookKind, typed: string): string {
  const text = kind === 'syslog' && !typed.includes('://') ? `tls://${typed}` : typed;
  if (URL.canParse(text) && ADDRESSES[kind](new URL(text))) return text;
  throw invalid('url', `Enter an address such as ${WEBHOOK_KINDS[kind].url.example}.`);
}

function readPem<T>(field: string, what: string, read: () => T): T {
  try {
    return read();
  } catch {
    throw invalid(field, `Paste ${what} as PEM, with its BEGIN and END lines.`);
  }
}

function checkCertificates({ authority, clientCertificate = '', clientKey = '' }: Endpoint): void {
  if (authority) readPem('authority', 'the certificate', () => new X509Certificate(authority));
  if (!clientCertificate && !clientKey) return;
  const certificate = readPem('clientCertificate', 'the certificate', () => new X509Certificate(clientCertificate));
  const key = readPem('clientKey', "the client certificate's key, without a passphrase,", () =>
    createPrivateKey(clientKey),
  );
  if (!certificate.checkPrivateKey(key)) throw invalid('clientKey', 'This is not the key of the client certificate.');
}

/** Throws unless it has all that its kind needs, and nothing of another kind's. */
export function checkEndpoint(endpoint: Endpoint): void {
  const { kind, format, headers = {}, query } = endpoint;
  const { name: kindName, fields } = WEBHOOK_KINDS[kind];
  for (const name of WEBHOOK_FIELDS) {
    const field = fields[name];
    if (!field && endpoint[name]) throw invalid(name, `${kindName} has no setting "${name}".`);
    if (field && !field.isOptional && !endpoint[name]) throw invalid(name, `${field.label} is required.`);
  }
  if (kind !== 'webhook' && format !== 'ocsf') throw invalid('format', `${kindName} always gets OCSF.`);
  if (kind !== 'webhook' && Object.keys(headers).length > 0) throw invalid('headers', `${kindName} takes no headers.`);
  checkCertificates(endpoint);
  if (query) readQuery(query, 'issues');
}

/** Whoever may edit a webhook need not know its secrets, and must not learn them by pointing it at a server of their own. */
export function requireSecretsIfMoved(before: Endpoint, after: Endpoint, change: WebhookChange): void {
  const { fields } = WEBHOOK_KINDS[before.kind];
  const differs = (name: keyof Endpoint): boolean => before[name] !== after[name];
  if (!differs('url') && !WEBHOOK_FIELDS.some((name) => fields[name]?.isAddress && differs(name))) return;
  if (Object.keys(before.headers ?? {}).length > 0 && !change.headers)
    throw invalid('headers', 'The address has changed, so give the headers again, or remove them.');
  const kept = WEBHOOK_FIELDS.find((name) => fields[name]?.isSecret && before[name] && change[name] === undefined);
  if (kept) throw invalid(kept, `The address has changed, so give the ${fields[kept]?.label.toLowerCase()} again.`);
}
