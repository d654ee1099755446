import { cloudAccount } from '../../packages/core/src/scanning/clouds/cloud-account.ts';
import { awsStandIn, OPERATOR_ARN, ROLE } from '../clouds/aws-stand-in.ts';
import { CLOUDFLARE, cloudflareStandIn } from '../clouds/cloudflare-stand-in.ts';
import { digitalOceanStandIn, GCP_KEY, gcpStandIn } from '../clouds/stand-ins.ts';
import { AWS_OPERATOR, syncAgain, synced } from '../clouds/support.ts';
import { test as base, expect, screenshot } from '../support/browser.ts';

const test = base.extend({
  options: { settings: AWS_OPERATOR, catalogue: { probes: [cloudAccount], interpreters: [], checks: [] } },
});

test('cloud accounts are added by their guides, show what failed, and take new credentials', async ({
  lab,
  tenant,
  signedInPage: page,
}) => {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const link = (name) => page.getByRole('link', { name });
  const shown = async (text, picture?) => {
    await page.getByText(text).first().waitFor();
    if (picture) await screenshot(page, `clouds-${picture}`);
  };
  const aws = awsStandIn(lab);
  aws.regions['eu-west-1'].DescribeAddresses = [{ publicIp: '192.0.2.1' }];
  aws.refuse = (permission) => permission === 'lightsail:GetInstances' && [400, 'AccessDeniedException'];
  gcpStandIn(lab);
  const ocean = digitalOceanStandIn(lab);

  await page.goto('/management/root-assets/new');
  await shown('Cloud accounts', '1-chooser');
  await link(/^AWS/).click();
  const trust = JSON.parse(await page.getByRole('figure', { name: 'trust policy' }).locator('pre').innerText());
  const [{ Principal, Condition }] = trust.Statement;
  expect(Principal.AWS).toBe(OPERATOR_ARN);
  await page.getByLabel('Role ARN').fill(ROLE);
  await button('Test and add').click();
  await shown('AWS did not let this installation assume', '2-aws');
  aws.trusts = (given) => given === Condition.StringEquals['sts:ExternalId'];
  await button('Test and add').click();
  await shown('Synced with gaps', '3-added');
  await shown('Needs lightsail:GetInstances in eu-west-1, us-east-1');

  await link('Add another').click();
  await link(/^Microsoft Azure/).click();
  await button('Test and add').click();
  await shown('Client secret is required.', '4-azure');
  await link('Back').click();
  await link(/^Google Cloud Platform/).click();
  await page.getByLabel('Service account key').fill('{');
  await button('Test and add').click();
  await shown('Invalid JSON provided', '5-gcp');
  const buffer = Buffer.from(JSON.stringify(GCP_KEY));
  await page.getByLabel('Key file').setInputFiles({ name: 'key.json', mimeType: 'application/json', buffer });
  await page.getByText('Invalid JSON provided').waitFor({ state: 'detached' });
  await button('Test and add').click();
  await shown('gcp:acme-prod has been added');

  cloudflareStandIn(lab, [
    {
      name: 'acme.example',
      records: [
        ['www.acme.example', 'A', '192.0.2.7', true],
        ['acme.example', 'MX', 'mx.acme.example'],
      ],
    },
    { name: 'acme-new.example', status: 'pending', records: [['acme-new.example', 'A', '192.0.2.8', true]] },
  ]);
  await link('Add another').click();
  await link(/^Cloudflare/).click();
  await page.getByLabel('Account ID').fill(CLOUDFLARE.accountID);
  await page.getByLabel('API token').fill(CLOUDFLARE.apiToken);
  await shown('DNS Read', '5-cloudflare');
  await button('Test and add').click();
  await shown(`cloudflare:${CLOUDFLARE.accountID} has been added`);
  const proxy = await synced(
    tenant,
    (await tenant.list('/cloud-accounts')).find(({ name }) => name === 'Acme'),
  );
  await page.goto(`/management/cloud-accounts/${proxy.id}`);
  await page.getByRole('tab', { name: 'Records' }).click();
  await shown('Zone pending', '5-records');

  const account = await synced(tenant, await tenant.post('/digitalocean/credentials', { apiKey: 'dop_v1_first' }));
  ocean.teams = { dop_v1_second: 'team-1' };
  await syncAgain(tenant, account);
  await page.goto('/management/cloud-accounts');
  await shown('The credentials of Acme no longer work');
  await shown('Credentials refused', '6-list');
  await button('Details').click();
  await shown('Its assets and issues are kept', '7-refused');
  await button('Replace credentials').click();
  await page.getByLabel('Personal access token').fill('dop_v1_second');
  await shown('How to get them', '8-replace');
  await button('Test and replace').click();
  await page.getByText('The credentials of Acme no longer work').waitFor({ state: 'detached' });
  expect((await synced(tenant, account)).state).toBe('synced');
});
