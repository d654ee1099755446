import { plantEstate, RDP } from '../search/estate.ts';
import { expect, screenshot, test as base } from '../support/browser.ts';
import { LAPTOP, layoutFaults, PHONE } from './layout.ts';
import { watch } from './support.ts';

const test = base.extend({ options: { catalogue: { probes: [], interpreters: [], checks: [] } } });

test("a query is previewed and saved, a tier takes one from the library, and a browser's views move to the server", async ({
  product,
  tenant,
  signedInPage: page,
}) => {
  await plantEstate(product, tenant);
  const { settled } = watch(page, product.url);
  const dialog = page.getByRole('dialog');
  async function save() {
    await dialog.getByRole('button', { name: 'Save' }).click();
    await dialog.waitFor({ state: 'hidden' });
  }
  async function look(name) {
    for (const size of [PHONE, LAPTOP]) {
      expect(await layoutFaults(page, size)).toEqual([]);
      await screenshot(page, `saved-${name}-${size.width}`);
    }
  }

  await page.goto('/search?query=service:rdp');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await dialog.getByLabel('Name').fill('Desktops');
  await dialog.getByLabel('Slack').check();
  await dialog.getByLabel('Raise an issue').check();
  await dialog.getByText('Saving raises 1 issue.').waitFor();
  await dialog.getByText('Nothing is set up to receive matches by Slack').waitFor();
  await look('form');
  await save();
  expect(await tenant.list('/vulnerabilities?source=saved-query')).toMatchObject([
    { name: 'Desktops', asset: { value: RDP } },
  ]);

  await page.getByRole('tab', { name: 'Library' }).click();
  await page.getByRole('button', { name: 'Save Logins outside the CDN' }).click();
  await save();
  await look('library');
  await page.getByRole('tab', { name: 'Saved queries' }).click();
  await page.getByText('Email · Low issue').waitFor();
  await look('list');

  const tier = await tenant.post('/portfolio/tiers', { name: 'Gold' });
  await page.goto(`/portfolio/tiers/${tier.id}`);
  await page.getByRole('button', { name: 'Add query' }).click();
  await dialog.getByRole('button', { name: 'New remote access' }).click();
  await screenshot(page, 'saved-tier');
  await save();
  expect(await tenant.get('/portfolio/tiers')).toMatchObject([{ queries: [{ name: 'New remote access' }] }]);

  await tenant.post('/saved-views', { table: 'Issues', name: 'Urgent', filters: 'nameIncludes=leak' });
  const key = `foreshore.views.${tenant.id}.Issues`;
  await page.evaluate((name) => localStorage.setItem(name, '[{"name":"Urgent","filters":"kev=1"}]'), key);
  await page.goto('/issues/all');
  await expect.poll(() => page.evaluate((name) => localStorage.getItem(name), key)).toBe('[]');
  await settled();
  await screenshot(page, 'saved-issues');
  await page.getByRole('button', { name: 'Saved views' }).click();
  await page.getByRole('menuitem', { name: 'Urgent (2)' }).click();
  await page.waitForURL(/kev=1/);
  await page.getByRole('button', { name: 'Saved views' }).click();
  await page.getByRole('menuitem', { name: 'Forget this view' }).click();
  await expect.poll(() => tenant.get('/saved-views')).toMatchObject([{ name: 'Urgent', filters: 'nameIncludes=leak' }]);
});
