import { randomUUID } from 'node:crypto';
import { awsPolicy } from '@foreshore/shared/clouds';
import type { AwsCredentials } from '@foreshore/shared/schemas/clouds';
import { z } from 'zod';
import { ServiceError } from '../../http/index.ts';
import { type Client, Denied, refused } from '../client.ts';
import { type Aws, type AwsKeys, HOME_REGION, query } from './calls.ts';

const STS = { region: HOME_REGION, version: '2011-06-15' };

const identity = z.object({ GetCallerIdentityResult: z.object({ Arn: z.string() }) });

const session = z.object({
  AssumeRoleResult: z.object({
    Credentials: z.object({ AccessKeyId: z.string(), SecretAccessKey: z.string(), SessionToken: z.string() }),
  }),
});

function asOperator(client: Client, keys: AwsKeys | undefined): Aws {
  if (keys) return { client, keys };
  throw new ServiceError(
    'This installation has no AWS identity. The operator gives it one with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY',
    { isFinal: true },
  );
}

/** A 403 that denies nothing is about the key that signed the request, which is the operator's and not the customer's. */
function blame(error: unknown): never {
  if (!(error instanceof ServiceError) || error.circumstances.status !== 403) throw error;
  throw new ServiceError(`The operator has to renew this installation’s own AWS key. ${error.message}`);
}

/** What a role has to trust. A session's name changes, and its ARN lacks its role's path, so its account stands in. */
export async function identityOf(client: Client, operator: AwsKeys | undefined): Promise<string> {
  const call = { ...STS, permission: 'sts:GetCallerIdentity' };
  const reply = await query(asOperator(client, operator), call, {}, identity).catch(blame);
  return reply.GetCallerIdentityResult.Arn.replace(/^arn:aws:sts::(\d+):.*/, 'arn:aws:iam::$1:root');
}

/** The session is held to the guide's policy, however much more the role allows. */
async function tryAssuming(aws: Aws, RoleArn: string, ExternalId?: string): Promise<AwsKeys | undefined> {
  const input = { RoleArn, ExternalId, RoleSessionName: 'foreshore', Policy: JSON.stringify(awsPolicy()) };
  const reply = await query(aws, { ...STS, permission: 'sts:AssumeRole' }, input, session).catch((error: unknown) =>
    error instanceof Denied ? undefined : blame(error),
  );
  const given = reply?.AssumeRoleResult.Credentials;
  return (
    given && {
      accessKeyId: given.AccessKeyId,
      secretAccessKey: given.SecretAccessKey,
      sessionToken: given.SessionToken,
    }
  );
}

/** `mustBeGuarded` refuses a role that any other tenant could also connect, by knowing its ARN. */
export async function assumeRole(
  client: Client,
  { roleArn, externalID }: AwsCredentials,
  operator: AwsKeys | undefined,
  mustBeGuarded: boolean,
): Promise<AwsKeys> {
  const aws = asOperator(client, operator);
  const keys = await tryAssuming(aws, roleArn, externalID);
  if (!keys)
    throw refused(
      `AWS did not let this installation assume ${roleArn}. Check that the role exists, and that its trust policy names this installation and the external ID`,
    );
  if (mustBeGuarded && ((await tryAssuming(aws, roleArn)) ?? (await tryAssuming(aws, roleArn, randomUUID()))))
    throw refused('The role can be assumed without your external ID. Add the condition to its trust policy');
  return keys;
}
