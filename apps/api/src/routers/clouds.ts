import {
  addCloudAccount,
  awsSetupOf,
  getCloudAccount,
  listCloudAccounts,
  listRecords,
  replaceCredentials,
} from '@foreshore/core/inventory/clouds';
import * as schemas from '@foreshore/shared/schemas/clouds';
import { byId, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import { permitted, permittedInSteps } from '../procedures.ts';

const { cloudAccount } = schemas;

export const list = permitted('view', 'RootAsset')
  .meta({ rest: 'GET /cloud-accounts', summary: 'The cloud accounts, each with how its last sync went' })
  .input(paging.extend({ state: schemas.cloudState.optional() }))
  .output(pageOf(cloudAccount))
  .query(async ({ ctx, input }) => slicePage(await listCloudAccounts(ctx.db, { state: input.state }), input));

export const get = permitted('view', 'RootAsset')
  .meta({ rest: 'GET /cloud-accounts/{id}', summary: 'A cloud account, by the id of its root asset' })
  .input(byId)
  .output(cloudAccount)
  .query(({ ctx, input }) => getCloudAccount(ctx.db, input.id));

export const records = permitted('view', 'RootAsset')
  .meta({ rest: 'GET /cloud-accounts/{id}/records', summary: 'The DNS records of a Cloudflare account' })
  .input(schemas.cloudRecordQuery)
  .output(pageOf(schemas.cloudRecord))
  .query(({ ctx, input }) => listRecords(ctx.db, input));

export const awsSetup = permittedInSteps('view', 'AwsAsset')
  .meta({ rest: 'GET /aws/setup', summary: 'The identity and the external ID that an AWS role must trust' })
  .output(schemas.awsSetup)
  .query(({ ctx }) => awsSetupOf(ctx));

export const addAws = permittedInSteps('add', 'AwsAsset')
  .meta({ rest: 'POST /aws/credentials', summary: 'Test a role, and add its AWS account as a root asset' })
  .input(schemas.awsCredentials)
  .output(cloudAccount)
  .mutation(({ ctx, input }) => addCloudAccount(ctx, { ...input, provider: 'aws' }));

export const replaceAws = permittedInSteps('update', 'AwsAsset')
  .meta({ rest: 'PUT /aws/credentials/{id}', summary: 'Replace the role of an AWS account' })
  .input(schemas.awsCredentials.extend(byId.shape))
  .output(cloudAccount)
  .mutation(({ ctx, input }) => replaceCredentials(ctx, input.id, { ...input, provider: 'aws' }));

export const addGcp = permittedInSteps('add', 'GcpAsset')
  .meta({ rest: 'POST /gcp/credentials', summary: 'Test a key, and add its Google Cloud project as a root asset' })
  .input(schemas.gcpCredentials)
  .output(cloudAccount)
  .mutation(({ ctx, input }) => addCloudAccount(ctx, { ...input, provider: 'gcp' }));

export const replaceGcp = permittedInSteps('update', 'GcpAsset')
  .meta({ rest: 'PUT /gcp/credentials/{id}', summary: 'Replace the key of a Google Cloud project' })
  .input(schemas.gcpCredentials.extend(byId.shape))
  .output(cloudAccount)
  .mutation(({ ctx, input }) => replaceCredentials(ctx, input.id, { ...input, provider: 'gcp' }));

export const addAzure = permittedInSteps('add', 'AzureAsset')
  .meta({ rest: 'POST /azure/credentials', summary: 'Test an application, and add a subscription as a root asset' })
  .input(schemas.azureCredentials)
  .output(cloudAccount)
  .mutation(({ ctx, input }) => addCloudAccount(ctx, { ...input, provider: 'azure' }));

export const replaceAzure = permittedInSteps('update', 'AzureAsset')
  .meta({ rest: 'PUT /azure/credentials/{id}', summary: 'Replace the credentials of an Azure subscription' })
  .input(schemas.azureCredentials.extend(byId.shape))
  .output(cloudAccount)
  .mutation(({ ctx, input }) => replaceCredentials(ctx, input.id, { ...input, provider: 'azure' }));

export const addDigitalOcean = permittedInSteps('add', 'DigitalOceanAsset')
  .meta({ rest: 'POST /digitalocean/credentials', summary: 'Test a token, and add its team as a root asset' })
  .input(schemas.digitalOceanCredentials)
  .output(cloudAccount)
  .mutation(({ ctx, input }) => addCloudAccount(ctx, { ...input, provider: 'digitalocean' }));

export const replaceDigitalOcean = permittedInSteps('update', 'DigitalOceanAsset')
  .meta({ rest: 'PUT /digitalocean/credentials/{id}', summary: 'Replace the token of a DigitalOcean team' })
  .input(schemas.digitalOceanCredentials.extend(byId.shape))
  .output(cloudAccount)
  .mutation(({ ctx, input }) => replaceCredentials(ctx, input.id, { ...input, provider: 'digitalocean' }));

export const addCloudflare = permittedInSteps('add', 'CloudflareAsset')
  .meta({ rest: 'POST /cloudflare/credentials', summary: 'Test a token, and add a Cloudflare account as a root asset' })
  .input(schemas.cloudflareCredentials)
  .output(cloudAccount)
  .mutation(({ ctx, input }) => addCloudAccount(ctx, { ...input, provider: 'cloudflare' }));

export const replaceCloudflare = permittedInSteps('update', 'CloudflareAsset')
  .meta({ rest: 'PUT /cloudflare/credentials/{id}', summary: 'Replace the token of a Cloudflare account' })
  .input(schemas.cloudflareCredentials.extend(byId.shape))
  .output(cloudAccount)
  .mutation(({ ctx, input }) => replaceCredentials(ctx, input.id, { ...input, provider: 'cloudflare' }));
