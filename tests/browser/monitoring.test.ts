import { ago, days, hours } from '@foreshore/shared/time';
import { test as base, expect, screenshot } from '../support/browser.ts';
import { own } from '../traffic/support.ts';

const test = base.extend({ options: { settings: { FEEDS_OFF: 'all' } } });

const flowsAt = (time, ...flows) => flows.map((flow) => `${time.toISOString()},${flow}`);
const LOG = [
  'time,src_ip,src_port,dst_ip,dst_port,protocol,bytes',
  ...flowsAt(
    ago(hours(1)),
    ...Array.from({ length: 14 }, (_, peer) => `198.51.100.${peer + 100},50000,203.0.113.9,443,tcp,48000`),
  ),
  ...flowsAt(ago(hours(0.5)), '172.31.0.5,50123,198.51.100.66,8443,tcp,2400000', '<b>bold</b>,1,203.0.113.9,22,tcp,1'),
  ...flowsAt(ago(days(2)), '198.51.100.7,40000,203.0.113.9,22,tcp,900'),
].join('\n');
const LIST =
  'indicator,malware,threat type,reference\n198.51.100.66,Cobalt Strike,botnet_cc,https://cert.example/7\nacme.example,,phishing,';

test('a log and a list are uploaded, and what they mean shows in Monitoring and on the assets', async ({
  tenant,
  signedInPage: page,
}) => {
  await own(tenant, '203.0.113.9');
  const button = (name) => page.getByRole('button', { name, exact: true });
  const row = (name) => page.getByRole('row', { name });
  async function upload(name, content) {
    await page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
    await button('Upload').click();
  }

  await page.goto('/network-traffic');
  await page.getByText('Traffic monitoring is off').waitFor();
  await screenshot(page, 'monitoring-1-off');
  await page.getByRole('tab', { name: 'Indicators of compromise' }).click();
  await page.getByText('No indicator feed has been loaded').waitFor();

  await page.getByRole('tab', { name: 'Settings' }).click();
  await page.getByLabel('Ranges and addresses').fill('172.31.0.5 = 203.0.113.9');
  await button('Save').click();
  await page.getByText('Monitoring settings updated').waitFor();
  await button('Upload a list').click();
  await page.getByLabel('Name', { exact: true }).fill('Incident 7');
  await upload('list.csv', LIST);
  await page.getByText('It has 2 indicators').waitFor();
  await button('Done').click();
  await row(/Incident 7/).waitFor();
  await screenshot(page, 'monitoring-2-settings');
  await expect.poll(() => tenant.list('/ioc-db')).toHaveLength(1);

  await button('Upload a log').click();
  await upload('notes.txt', 'no log');
  await page.getByText('The file is not an AWS VPC flow log').waitFor();
  await screenshot(page, 'monitoring-3-upload');
  await upload('firewall.csv', LOG);
  await page.getByText('Line 17: The source address "<b>bold</b>"').waitFor();
  await screenshot(page, 'monitoring-4-loaded');
  await page.getByRole('link', { name: 'Show the traffic' }).click();
  await page.getByText('1–16 of 16').waitFor();
  await screenshot(page, 'monitoring-5-traffic');

  await page.goto('/monitoring');
  await page.getByText('1–15 of 15').waitFor();
  await button('Malicious traffic').click();
  await page.getByText('1–1 of 1').waitFor();
  await row(/203\.0\.113\.9:50123 198\.51\.100\.66:8443 Outbound TCP Cobalt Strike/).press('Enter');
  await page.getByRole('link', { name: 'https://cert.example/7' }).waitFor();
  await screenshot(page, 'monitoring-6-details');
  await button('Open 203.0.113.9').click();
  const drawer = page.getByRole('dialog', { name: 'Details' });
  await drawer.getByRole('region', { name: 'Network traffic' }).getByText('1–10 of 15').waitFor();
  await screenshot(page, 'monitoring-7-asset');
  await drawer.getByRole('tab', { name: 'IoCs' }).click();
  await drawer.getByText('No IoCs found for this asset.').waitFor();

  await page.goto('/monitoring/indicators-of-compromise');
  await row(/acme\.example Phishing Incident 7/).waitFor();
  await screenshot(page, 'monitoring-8-iocs');
  await page.getByRole('tab', { name: 'Sources' }).click();
  await row(/firewall\.csv/).waitFor();
  await screenshot(page, 'monitoring-9-sources');
  await button('Remove firewall.csv').click();
  await button('Remove').click();
  await page.getByText('No traffic has a way in yet').waitFor();
});
