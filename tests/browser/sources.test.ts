import { serveCertificateLog, serveServices } from '@foreshore/lab';
import { catalogue } from '../discovery/support.ts';
import { test as base, expect, screenshot } from '../support/browser.ts';

const test = base.extend({ options: { catalogue } });

test('the sources page shows states and yield, and takes a key and a budget', async ({
  lab,
  tenant,
  signedInPage: page,
}) => {
  serveCertificateLog(lab, ['a.acme.example', 'b.acme.example']);
  serveServices(lab, { 'api.hackertarget.com': () => ({ text: 'API count exceeded' }) });
  await tenant.scan();
  const rowText = (name, table = 'Sources') =>
    page.getByRole('table', { name: table }).getByRole('row').filter({ hasText: name }).first().innerText();

  await page.goto('/management/root-assets');
  await page.getByRole('tab', { name: 'Sources' }).click();
  expect(await rowText('crt.sh')).toMatch(/Working[^]*\b2\b/);
  expect(await rowText('HackerTarget')).toContain('Rate limited');
  expect(await rowText('Wayback')).toContain('cannot be reached');
  expect(await rowText('No source', 'Methods')).toContain('Reverse IP');
  await screenshot(page, 'sources');

  await page.getByRole('button', { name: 'Configure Shodan' }).click();
  await page.getByLabel('API key').fill('two words');
  await page.getByLabel('Requests a month').fill('100');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('with no spaces').waitFor();
  await screenshot(page, 'source-settings');
  await page.getByLabel('API key').fill('a-key');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect.poll(() => rowText('Shodan')).toMatch(/Not asked yet[^]*0 of 100/);
});
