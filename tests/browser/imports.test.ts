import { match } from '../findings/files.ts';
import { NO_PROBES } from '../inventory/scene.ts';
import { test as base, expect, screenshot } from '../support/browser.ts';

const test = base.extend({ options: NO_PROBES });

const FILE = match(10, 'git', 'https://www.acme.example/.git') + match(10, 'git', 'https://rival.example/.git');

test('a scan is previewed and imported, and a typed-in finding is added, edited and closed', async ({
  tenant,
  signedInPage: page,
}) => {
  await tenant.verify('acme.example');
  const button = (name) => page.getByRole('button', { name, exact: true });
  const link = (name) => page.getByRole('link', { name, exact: true });

  await page.goto('/issues/imports');
  await link('Import').click();
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'weekly.jsonl', mimeType: 'text/plain', buffer: Buffer.from(FILE) });
  await screenshot(page, 'imports-1-form');
  await button('Preview').click();
  await page.getByText('Preview: 1 new, 1 left out').waitFor();
  await page.getByRole('row', { name: /rival.example.*under no root/ }).waitFor();
  await screenshot(page, 'imports-2-preview');
  expect(await tenant.issues()).toEqual([]);
  await button('Import').click();
  await link('View its issues').click();
  await page.getByRole('row', { name: /Template git.*nuclei/ }).waitFor();
  await screenshot(page, 'imports-3-issues');

  await page.getByRole('tab', { name: 'Imports' }).click();
  await page.getByRole('row', { name: /weekly.jsonl.*1 new/ }).waitFor();
  await button('Add finding').click();
  await page.getByLabel('Title').fill('Orders of others');
  await page.getByLabel('Where').fill('rival.example');
  await button('Save finding').click();
  await page.getByText("outside this tenant's scope").waitFor();
  await screenshot(page, 'imports-4-finding');
  await page.getByLabel('Where').fill('https://www.acme.example/orders');
  await button('Save finding').click();
  await link('pentest').waitFor();
  await screenshot(page, 'imports-5-history');

  await link('pentest').click();
  await page.getByText('Orders of others').click();
  await button('Edit finding').click();
  await page.getByLabel('Title').fill('Any order');
  await button('Save finding').click();
  await page.getByText('pentest: Any order').waitFor();
  await button('Close finding').click();
  await button('Reopen finding').waitFor();
  await screenshot(page, 'imports-6-drawer');
  expect(await tenant.issues('source=pentest')).toMatchObject([{ name: 'Any order', status: { id: 'fixed' } }]);
});
