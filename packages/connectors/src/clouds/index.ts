import type { CloudCredentials } from '@foreshore/shared/schemas/clouds';
import type { AwsKeys } from './aws/calls.ts';
import { connectToAws } from './aws/index.ts';
import { identityOf } from './aws/role.ts';
import { connectToAzure } from './azure/index.ts';
import { openClient, type Terms } from './client.ts';
import { connectToCloudflare } from './cloudflare.ts';
import { connectToDigitalOcean } from './digitalocean.ts';
import { connectToGcp } from './gcp/index.ts';
import type { Connection } from './survey.ts';

export type { AwsKeys, Connection, Terms };
export { type Findings, type ProxiableRecord, type Resource, surveyOf } from './survey.ts';

/** Logs in. It throws a `ServiceError`, with `isRevoked` when the fault lies with the credentials. */
export function connect(terms: Terms, credentials: CloudCredentials, operator?: AwsKeys): Promise<Connection> {
  const client = openClient(terms);
  switch (credentials.provider) {
    case 'aws':
      return connectToAws(client, credentials, operator, terms.isTrial);
    case 'gcp':
      return connectToGcp(client, credentials.key);
    case 'azure':
      return connectToAzure(client, credentials);
    case 'digitalocean':
      return connectToDigitalOcean(client, credentials.apiKey);
    case 'cloudflare':
      return connectToCloudflare(client, credentials);
  }
}

export const awsIdentityOf = (terms: Terms, operator?: AwsKeys): Promise<string> =>
  identityOf(openClient(terms), operator);
