import { expect, screenshot, test as base } from '../support/browser.ts';
import { loadFeeds, PRACTICE_CVES } from '../support/feeds.ts';
import { watch } from './support.ts';

// The screen shows why the worker's own try at a feed failed.
const test = base.extend({ options: { settings: { FEEDS_OFF: '' } } });

test('a person states the version of an appliance that shows none', async ({ lab, tenant, signedInPage: page }) => {
  lab.host('acme.example').http({ pages: { '/': '<script>top.location="/remote/login";</script>' } });
  const cve = { id: 'CVE-2023-900003', product: 'fortinet:fortios', below: '7.2.5', isKev: true };
  await loadFeeds(lab, tenant, { cves: [cve] });
  await tenant.scan();

  await page.goto('/technologies');
  await page.getByRole('row').filter({ hasText: 'Fortinet FortiOS' }).click();
  await page.getByRole('button', { name: 'State version' }).click();
  await page.getByLabel('Version on acme.example').fill('newest');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('That is not a version of Fortinet FortiOS').waitFor();
  await screenshot(page, 'state-version');
  await page.getByLabel('Version on acme.example').fill('7.2.4');
  await page.getByRole('button', { name: 'Save' }).click();

  const drawer = page.getByRole('dialog', { name: 'Details' });
  await drawer.getByText('A person stated version 7.2.4').waitFor();
  await screenshot(page, 'stated-version');
  await drawer.getByRole('tab', { name: 'Issues' }).click();
  await drawer.getByRole('row').filter({ hasText: cve.id }).waitFor();
  expect(await drawer.locator('tbody tr:visible').count()).toBe(1);
});

test('technologies say that CVEs are unchecked until the feeds land, and then lead to their issues', async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  const headers = { Server: 'Apache/2.4.10 (Unix) OpenSSL/1.0.2k', 'X-Powered-By': 'PHP/7.4.33' };
  const pages = { '/': '<meta name="generator" content="WordPress"><script src="/jquery-3.4.1.js"></script>' };
  lab.host('acme.example').http({ headers, pages }).banner(22, 'SSH-2.0-OpenSSH_9.9p2\r\n');
  await tenant.scan();
  const { problems, settled } = watch(page, product.url);
  const row = (name) => page.getByRole('row').filter({ hasText: name });

  await page.goto('/technologies');
  await row('Apache HTTP Server').getByText('Not checked').waitFor();
  await page.getByRole('link', { name: 'No CVE data' }).click();
  await row('National Vulnerability Database').getByText('Cannot reach nvd.nist.gov').waitFor();

  await loadFeeds(lab, tenant, { cves: PRACTICE_CVES, lifecycles: { php: { '7.4': '2022-11-28' } } });
  await page.getByRole('button', { name: 'Sync nvd now' }).click();
  await row('National Vulnerability Database').getByText('Current').waitFor();
  await screenshot(page, 'feeds');

  await page.getByRole('link', { name: 'Technologies' }).click();
  await row('PHP').getByText('Nov 28, 2022').waitFor();
  expect(await row('WordPress').innerText()).toContain('No version');
  await screenshot(page, 'technologies');

  await row('Apache HTTP Server').click();
  const drawer = page.getByRole('dialog', { name: 'Details' });
  await drawer.getByText(`Header server: ${headers.Server}`).waitFor();
  await screenshot(page, 'technology');
  await drawer.getByRole('tab', { name: 'Issues' }).click();
  await drawer.getByRole('row').filter({ hasText: PRACTICE_CVES[0].id }).getByText('KEV').waitFor();
  await settled();
  expect(await drawer.locator('tbody tr').count()).toBe(2);
  await screenshot(page, 'technology-issues');
  expect(problems).toEqual([]);
});
