import { z } from 'zod';
import { CLOUD_PROVIDERS } from '../clouds.ts';
import { id, orderBy, paging, searchText, timestamp } from './common.ts';

export const MAX_KEY_BYTES = 20_000;

const required = (name: string, most: number): z.ZodString =>
  z
    .string({ error: `${name} is required.` })
    .trim()
    .min(1, { error: `${name} is required.`, abort: true })
    .max(most, { error: `${name} can have at most ${most.toLocaleString('en')} characters.`, abort: true });

const GUID = /^[\da-fA-F]{8}(-[\da-fA-F]{4}){3}-[\da-fA-F]{12}$/;

const guid = (name: string): z.ZodString =>
  required(name, 100).regex(GUID, `${name} must look like 00000000-0000-0000-0000-000000000000.`).toLowerCase();

export const awsCredentials = z.object({
  roleArn: required('Role ARN', 2048).regex(
    /^arn:aws:iam::\d{12}:role\/[\w+=,.@/-]+$/,
    'Role ARN must look like arn:aws:iam::123456789012:role/name.',
  ),
  externalID: required('External ID', 1224).describe('The one that `GET /aws/setup` gives.'),
});
export type AwsCredentials = z.output<typeof awsCredentials>;

/** Only these fields are kept. Others, such as `token_uri`, would let a key say where requests go. */
export const gcpKey = z.object(
  {
    type: z.literal('service_account', { error: 'The key must be of a service account.' }),
    project_id: required('The key’s project_id', 100).regex(
      /^([a-z][a-z\d.-]+:)?[a-z][a-z\d-]{4,28}[a-z\d]$/,
      'The key’s project_id is not the id of a project.',
    ),
    client_email: required('The key’s client_email', 254).regex(
      /^[\w.-]+@[\w.-]+\.gserviceaccount\.com$/,
      'The key’s client_email is not that of a service account.',
    ),
    private_key: required('The key’s private_key', 10_000),
    universe_domain: z.literal('googleapis.com', { error: 'The key is for a cloud other than Google’s.' }).optional(),
  },
  { error: 'The key must be a JSON object.' },
);
export type GcpKey = z.output<typeof gcpKey>;

export const gcpCredentials = z.object({ key: gcpKey.loose().describe('The JSON key of a service account.') });

export const azureCredentials = z.object({
  tenantID: guid('Tenant ID'),
  subscriptionID: guid('Subscription ID'),
  clientID: guid('Client ID'),
  clientSecret: required('Client secret', 500),
});
export type AzureCredentials = z.output<typeof azureCredentials>;

export const digitalOceanCredentials = z.object({
  apiKey: required('Token', 500)
    .regex(/^[\w-]+$/, 'A token has only letters, digits, hyphens and underscores.')
    .describe('A personal access token.'),
});

export const cloudflareCredentials = z.object({
  accountID: required('Account ID', 100)
    .regex(/^[\da-fA-F]{32}$/, 'Account ID must be 32 hexadecimal digits.')
    .toLowerCase(),
  apiToken: required('API token', 500).regex(/^[\w-]+$/, 'A token has only letters, digits, hyphens and underscores.'),
});
export type CloudflareCredentials = z.output<typeof cloudflareCredentials>;

export const cloudCredentials = z.discriminatedUnion('provider', [
  awsCredentials.extend({ provider: z.literal('aws') }),
  z.object({ provider: z.literal('gcp'), key: gcpKey }),
  azureCredentials.extend({ provider: z.literal('azure') }),
  digitalOceanCredentials.extend({ provider: z.literal('digitalocean') }),
  cloudflareCredentials.extend({ provider: z.literal('cloudflare') }),
]);
export type CloudCredentials = z.output<typeof cloudCredentials>;

export const cloudGap = z.object({
  service: z.string(),
  region: z.string().optional().describe('For Cloudflare, the zone.'),
  missing: z.string().optional().describe('The permission to grant, when the provider denied the request.'),
  problem: z.string(),
});
export type CloudGap = z.output<typeof cloudGap>;

export const cloudState = z
  .enum(['waiting', 'synced', 'partial', 'failed', 'refused'])
  .describe('`partial`: some services could not be read. `refused`: the provider no longer takes the credentials.');
export type CloudState = z.output<typeof cloudState>;

export const cloudAccount = z.object({
  id: id.describe('Of the root asset.'),
  value: z.string(),
  provider: z.enum(CLOUD_PROVIDERS),
  name: z.string().nullable(),
  principal: z.string().describe('The role, service account or application that reads it.'),
  state: cloudState,
  problem: z.string().nullable(),
  isPaused: z.boolean().describe('Scanning is off for it, so it is not synced.'),
  triedAt: timestamp.nullable(),
  syncedAt: timestamp.nullable().describe('When all or part of it was last read.'),
  services: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      found: z.int().nullable().describe('The names and addresses in the last sync. Null when it was not read.'),
      gaps: z.array(cloudGap.omit({ service: true })),
    }),
  ),
});
export type CloudAccountView = z.input<typeof cloudAccount>;

export const cloudRecordQuery = paging.extend({
  id,
  valueIncludes: searchText.optional().describe('In the name or the content.'),
  isProxied: z.boolean().optional(),
  orderBy: orderBy(['name', 'type', 'zone'], 'name'),
});
export type CloudRecordQuery = z.output<typeof cloudRecordQuery>;

export const cloudRecord = z.object({
  id: z.string(),
  zone: z.string(),
  zoneStatus: z.string().describe('Such as `active`, `pending`, `paused` or `moved`.'),
  name: z.string(),
  type: z.string(),
  content: z.string(),
  isProxied: z.boolean(),
  origins: z.array(z.string()).describe('The addresses behind the proxy that are asked for the site.'),
});
export type CloudRecordView = z.input<typeof cloudRecord>;

export const awsSetup = z.object({
  externalID: z.string().describe('Always the same for this tenant.'),
  principal: z.string().nullable().describe('The installation’s own AWS identity, which the role must trust.'),
  problem: z.string().nullable().describe('Why there is no such identity.'),
});
export type AwsSetup = z.output<typeof awsSetup>;
