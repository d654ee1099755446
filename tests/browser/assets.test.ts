import { readFileSync } from 'node:fs';
import { draw, NO_PROBES } from '../inventory/scene.ts';
import { expect, test as base } from '../support/browser.ts';
import { watch } from './support.ts';

const test = base.extend({ options: NO_PROBES });

const LINKS = ['www', 'api', 'shop', 'staging', 'legacy', 'vpn'].flatMap((label, index) => [
  `acme.example hasSubdomain ${label}.acme.example`,
  `${label}.acme.example resolvesTo 203.0.113.${index + 1}`,
]);

test('the inventory is worked through its table, drawer, graph and search', async ({
  product,
  tenant,
  signedInPage: page,
}) => {
  await tenant.scan();
  await draw(product, tenant, LINKS);
  const { problems, visit } = watch(page, product.url);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const drawer = page.getByRole('dialog', { name: 'Details' });
  const rows = page.locator('main tbody tr');
  const names = () => rows.locator('td:nth-child(2) [title]').allInnerTexts();
  const address = () => decodeURIComponent(page.url().replace(product.url, ''));
  const [root, shop] = await Promise.all(['acme.example', 'shop.acme.example'].map(tenant.asset));

  // Sort and filters live in the address, and survive a reload and the drawer.
  await page.goto('/assets/domain');
  await button('Asset').click();
  await page.getByLabel('Search assets').fill('s');
  await expect.poll(address).toBe('/assets/domain?orderBy=value&valueIncludes=s');
  await page.reload();
  await expect.poll(names).toEqual(['shop.acme.example', 'staging.acme.example']);
  await rows.last().press('ArrowUp');
  await page.keyboard.press('Enter');
  await drawer.getByRole('tab', { name: 'DNS' }).click();
  await drawer.getByRole('tabpanel', { name: 'DNS' }).waitFor();
  await drawer.getByRole('link', { name: 'acme.example', exact: true }).click();
  await drawer.getByRole('tab', { name: 'Subdomains' }).waitFor();
  expect(address()).toBe(`/assets/domain/${shop.id}?orderBy=value&valueIncludes=s&d1-tab=DNS&drawer=asset:${root.id}`);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button('Copy link').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(`${product.url}/management/root-assets/${root.id}?tenant=${tenant.id}`);
  await button('Back').click();
  await drawer.getByRole('tab', { name: 'DNS', selected: true }).waitFor();

  await button('Add comment').click();
  await page.getByRole('textbox', { name: 'Comment' }).fill('Run by <b>marketing</b>');
  await button('Save').click();
  await drawer.getByText('Run by <b>marketing</b>').waitFor();
  await button('Actions').click();
  await page.getByRole('menuitem', { name: 'Set as false positive' }).click();
  await button('Set as false positive').click();
  await drawer.getByText('False positive', { exact: true }).waitFor();
  await button('Close').click();
  await expect.poll(names).toEqual(['staging.acme.example']);

  const [download] = await Promise.all([page.waitForEvent('download'), button('Export CSV').click()]);
  expect(download.suggestedFilename()).toMatch(/^foreshore_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d\.csv$/);
  expect(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n'),
  ).toEqual([expect.any(String), expect.stringContaining('staging.acme.example')]);

  // "Select all" reaches beyond the page.
  await visit('/assets/all?size=10');
  await page.getByLabel('Select this page').click();
  await page.getByRole('button', { name: /^Select all/ }).click();
  await button('Tags').click();
  await page.getByRole('menuitem', { name: 'Add a tag' }).click();
  await page.getByRole('combobox', { name: 'Tag' }).fill('audited');
  await page.keyboard.press('Enter');
  await page.getByText('Tags updated').waitFor();
  const tagged = await tenant.assets('tags=audited');
  expect(tagged.length).toBeGreaterThan(10);
  expect(tagged).toEqual(await tenant.assets('excludeAssetType=port'));

  await visit('/graph?search=vpn');
  await button('Open vpn.acme.example').click();
  await drawer.getByRole('heading', { name: 'vpn.acme.example' }).waitFor();
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search' }).fill('legacy');
  await page.getByRole('option', { name: 'legacy.acme.example' }).waitFor();
  await page.keyboard.press('Enter');
  await drawer.getByRole('heading', { name: 'legacy.acme.example' }).waitFor();

  expect(problems).toEqual([]);
});
