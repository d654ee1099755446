import { z } from 'zod';
import { id, queryText } from './common.ts';
import { issueDetail, issueStatus, rating } from './issues.ts';
import { type NoticeType, noticeType, origin } from './notifications.ts';

export const WEBHOOK_FORMATS = {
  batch: 'Batches of up to 500 short items',
  single: 'One request for each event, with evidence and advice',
  ocsf: 'One request for each event, in OCSF',
} as const;
const format = z.enum(['batch', 'single', 'ocsf']);
export type WebhookFormat = z.output<typeof format>;

const kind = z.enum(['webhook', 'splunk', 'sentinel', 'syslog']);
export type WebhookKind = z.output<typeof kind>;

/** All that a SIEM needs to follow an issue from its start to its end. */
export const ISSUE_EVENTS: NoticeType[] = [
  'issue.kev',
  'issue.opened',
  'issue.reopened',
  'issue.worsened',
  'issue.overdue',
  'issue.closed',
  'issue.dismissed',
  'issue.withdrawn',
  'certificate.expiring',
];

const MAX_HEADERS = 10;
const OWN_HEADER =
  /^(?:host|connection|keep-alive|expect|upgrade|te|trailer|transfer-encoding|content-(?:length|type|encoding)|webhook-(?:id|timestamp|signature))$/i;
const PRINTABLE = /^[ -~]*$/;

function headerProblem(headers: Record<string, string>): string | undefined {
  const entries = Object.entries(headers);
  if (entries.length > MAX_HEADERS) return `A webhook can have ${MAX_HEADERS} headers.`;
  if (new Set(entries.map(([name]) => name.toLowerCase())).size < entries.length) return 'A header is given twice.';
  for (const [name, value] of entries) {
    if (!/^[\w-]{1,100}$/.test(name)) return "A header's name has up to 100 letters, digits, hyphens and underscores.";
    if (OWN_HEADER.test(name)) return `Foreshore sets ${name} itself.`;
    if (!value.trim() || value.length > 4096 || !PRINTABLE.test(value))
      return `The value of ${name} must be one line of 1 to 4,096 ASCII characters.`;
  }
  return undefined;
}

const headers = z.record(z.string(), z.string()).superRefine((given, context) => {
  const message = headerProblem(given);
  if (message) context.addIssue({ code: 'custom', message });
});

const line = z.string().trim().max(500).regex(PRINTABLE, 'Enter one line of ASCII characters.');
const shaped = (pattern: RegExp, message: string): z.ZodString => z.string().trim().max(200).regex(pattern, message);
const guid = shaped(/^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})?$/i, 'Enter the ID as Azure shows it, a GUID.');
const pem = z.string().trim().max(32_000);

/** The settings that only some kinds have. In a change, an empty text removes one. */
const fields = z
  .object({
    token: line.describe("Splunk: the collector's token. Secret."),
    index: shaped(/^[\w-]*$/, "An index's name has letters, digits, hyphens and underscores.").describe('Splunk.'),
    directoryId: guid.describe('Sentinel: the Entra tenant.'),
    clientId: guid.describe('Sentinel: the app registration.'),
    clientSecret: line.describe('Sentinel. Secret.'),
    ruleId: shaped(/^(?:dcr-[\da-f]{32})?$/i, "Enter the rule's immutable ID, which starts with dcr-.").describe(
      "Sentinel: the data collection rule's immutable ID.",
    ),
    stream: shaped(/^(?:Custom-[\w-]+)?$/, "A stream's name starts with Custom-.").describe('Sentinel.'),
    authority: pem.describe('Syslog: the certificate to trust in place of the public authorities, as PEM.'),
    clientCertificate: pem.describe('Syslog: as PEM, for a server that asks for one.'),
    clientKey: pem.describe("Syslog: that certificate's key, as PEM. Secret."),
  })
  .partial();
export type WebhookFields = z.output<typeof fields>;
export const WEBHOOK_FIELDS = fields.keyof().options;

export interface WebhookField {
  label: string;
  isOptional?: true;
  isSecret?: true;
  /** It decides who gets the secrets, as the URL does. */
  isAddress?: true;
  isPem?: true;
}

interface KindOfWebhook {
  name: string;
  url: { label: string; example: string };
  fields: Partial<Record<keyof WebhookFields, WebhookField>>;
}

export const WEBHOOK_KINDS: Record<WebhookKind, KindOfWebhook> = {
  webhook: { name: 'Webhook', url: { label: 'URL', example: 'https://hooks.example.com/foreshore' }, fields: {} },
  splunk: {
    name: 'Splunk',
    url: { label: 'HTTP Event Collector URL', example: 'https://splunk.example.com:8088' },
    fields: { token: { label: 'Token', isSecret: true }, index: { label: 'Index', isOptional: true } },
  },
  sentinel: {
    name: 'Microsoft Sentinel',
    url: { label: 'Logs ingestion endpoint', example: 'https://name.westeurope-1.ingest.monitor.azure.com' },
    fields: {
      ruleId: { label: 'Immutable ID of the data collection rule' },
      stream: { label: 'Stream' },
      directoryId: { label: 'Directory (tenant) ID', isAddress: true },
      clientId: { label: 'Application (client) ID', isAddress: true },
      clientSecret: { label: 'Client secret', isSecret: true },
    },
  },
  syslog: {
    name: 'Syslog over TLS',
    url: { label: 'Server', example: 'tls://logs.example.com:6514' },
    fields: {
      authority: { label: 'Certificate to trust', isOptional: true, isAddress: true, isPem: true },
      clientCertificate: { label: 'Client certificate', isOptional: true, isPem: true },
      clientKey: { label: 'Client key', isOptional: true, isSecret: true, isPem: true },
    },
  },
};

const url = z.string().trim().min(1, 'Enter an address.').max(2048).describe('For syslog, `tls://host:port`.');
const events = z.array(noticeType).min(1, 'Choose at least one event.').max(50);

const common = fields.extend({
  query: queryText.optional().describe('Only events whose issue or asset matches this query are sent.'),
  headers: headers.optional().describe('For a plain webhook: sent with each request. Secret.'),
});

export const webhookForm = common.extend({
  kind: kind.default('webhook'),
  url,
  events: events.default(ISSUE_EVENTS),
  format: format.optional().describe('`batch` unless given. A SIEM always gets `ocsf`.'),
});
export type WebhookForm = z.output<typeof webhookForm>;

export const webhookChange = common.extend({ url: url.optional(), events: events.optional() });
export type WebhookChange = z.output<typeof webhookChange>;

export const webhook = origin.extend({
  id,
  kind,
  format,
  host: z.string().describe('The rest of the URL may be a secret.'),
  events: z.array(noticeType),
  query: z.string(),
  options: z.record(z.string(), z.string()).describe("Its kind's settings that are not secret."),
  headerNames: z.array(z.string()),
});
export type Webhook = z.output<typeof webhook>;

/** An issue as it leaves for other systems. It holds no comment. */
export const finding = issueDetail
  .pick({
    id: true,
    alertId: true,
    name: true,
    group: true,
    confidence: true,
    cve: true,
    cwes: true,
    epss: true,
    software: true,
    sources: true,
    description: true,
    solution: true,
    references: true,
    evidence: true,
    jiraIssueUrl: true,
  })
  .extend({
    status: issueStatus,
    rating,
    score: z.number(),
    isKev: z.boolean(),
    target: z.string().describe('Where it was found, such as a URL.'),
    dueAt: z.iso.datetime().nullable(),
    createdAt: z.iso.datetime(),
    lastSeenAt: z.iso.datetime(),
  });
export type Finding = z.output<typeof finding>;

/** One thing that happened, with all that is known of it. */
export interface FullEvent {
  id: string;
  time: string;
  text: string;
  detail?: string;
  url: string;
  asset?: { id: string; type: string; value: string; location?: { name: string } | null };
  hostnames?: string[];
  issue?: Finding | null;
}
