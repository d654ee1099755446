import { expect, screenshot, test } from '../support/browser.ts';
import { loadFeeds, PRACTICE_CVES } from '../support/feeds.ts';
import { LAPTOP, layoutFaults, PHONE } from './layout.ts';
import { watch } from './support.ts';

test('a search becomes a campaign, whose advisory is previewed and sent, and whose repair shows', async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  const headers = { Server: 'Apache/2.4.10' };
  lab.host('acme.example').http({ headers });
  await tenant.post('/portfolio/customers', { name: 'North Freight', roots: ['north.example'] });
  await loadFeeds(lab, tenant);
  await tenant.scan();
  const { problems } = watch(page, product.url);
  const dialog = page.getByRole('dialog');
  async function look(name) {
    for (const size of [PHONE, LAPTOP]) {
      expect(await layoutFaults(page, size), name).toEqual([]);
      await screenshot(page, `campaigns/${name}-${size.width}`);
    }
  }

  await page.goto(`/portfolio/search?q=${PRACTICE_CVES[0].id}`);
  await page.getByRole('link', { name: 'Start a campaign' }).click();
  await dialog.getByLabel('Name').fill('Apache path traversal');
  await dialog.getByLabel('What to do').fill('Upgrade to 2.4.20 today.');
  await screenshot(page, 'campaigns/form');
  await dialog.getByRole('button', { name: 'Start' }).click();
  await page.getByRole('row', { name: /North Freight Not checked/ }).waitFor();
  await page.getByText('0 of 1 affected asset now clear').waitFor();
  await look('customers');

  await page.getByRole('button', { name: 'Preview and send' }).click();
  await dialog.getByText('Upgrade to 2.4.20 today.').waitFor();
  await dialog.getByText('has no contacts on file').waitFor();
  await look('preview');
  await dialog.getByRole('button', { name: 'Send to 1 customer' }).click();
  await page.getByRole('tab', { name: 'Who was told' }).click();
  await page.getByRole('row', { name: /owner@acme\.example.*Advisory Affected/ }).waitFor();
  await look('told');

  headers.Server = 'Apache/2.4.58';
  await page.getByRole('tab', { name: 'Assets' }).click();
  await page.getByRole('button', { name: 'Check again now' }).click();
  await page.getByText('1 of 1 affected asset now clear').waitFor();
  await page.getByRole('row', { name: /Clear.*2\.4\.58/ }).waitFor();
  await look('assets');

  await page.getByRole('link', { name: 'Campaigns' }).click();
  await page.getByRole('row', { name: /Apache path traversal Active/ }).waitFor();
  await look('list');
  expect(problems).toEqual([]);
});
