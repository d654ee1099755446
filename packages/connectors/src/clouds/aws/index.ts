import type { AwsCredentials } from '@foreshore/shared/schemas/clouds';
import type { Client } from '../client.ts';
import type { Connection } from '../survey.ts';
import type { AwsKeys } from './calls.ts';
import { readCloudFront } from './cloudfront.ts';
import { readEc2 } from './ec2.ts';
import { readElb } from './elb.ts';
import { readLightsail } from './lightsail.ts';
import { assumeRole } from './role.ts';
import { readRegisteredDomains, readRoute53 } from './route53.ts';
import { readS3 } from './s3.ts';

const READERS = [readEc2, readElb, readRoute53, readRegisteredDomains, readS3, readCloudFront, readLightsail];

export async function connectToAws(
  client: Client,
  credentials: AwsCredentials,
  operator: AwsKeys | undefined,
  isNew: boolean,
): Promise<Connection> {
  const keys = await assumeRole(client, credentials, operator, isNew);
  return {
    accountId: credentials.roleArn.split(':')[4] ?? '',
    principal: credentials.roleArn,
    read: (survey) => Promise.all(READERS.map((read) => read({ client, keys, survey }))),
  };
}
