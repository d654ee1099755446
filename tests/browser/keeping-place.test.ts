import { addMember } from '../accounts/support.ts';
import { sceneFixtures } from '../issues/support.ts';
import { test as base, expect } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { layoutFaults, PHONE, placeOf } from './layout.ts';
import { watch } from './support.ts';

const test = base.extend(sceneFixtures);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("a drawer's tab and page survive a reload, a copied link and Back", async ({
  product,
  tenant,
  scene: { ids },
  signedInPage: page,
}) => {
  const assetId = ids['www.acme.example'];
  const { id: _, ...issue } = await product.db.issue.findFirstOrThrow({
    where: { assetId },
    omit: { software: true, requests: true },
  });
  await product.db.issue.createMany({ data: times(30, (index) => ({ ...issue, location: `/${index}` })) });
  const { settled } = watch(page, product.url);
  const drawer = page.getByRole('dialog', { name: 'Details' });
  const secondPage = drawer.getByText(/^26–\d+ of/);

  await page.goto(`/assets/domain/${assetId}`);
  await drawer.getByRole('tab', { name: 'Ports' }).click();
  await drawer.getByRole('row', { name: /192\.0\.2\.1:443/ }).waitFor();
  await drawer.getByRole('tab', { name: 'Issues' }).click();
  await drawer.getByRole('button', { name: 'Next page' }).click();
  await secondPage.waitFor();
  await settled();
  const place = await placeOf(page);
  await page.reload();
  await expect.poll(() => placeOf(page)).toEqual(place);

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await drawer.getByRole('button', { name: 'Copy link' }).click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await drawer.locator('tbody tr').first().press('Enter');
  await drawer.getByRole('tab', { name: 'History' }).click();
  await page.goBack();
  await secondPage.waitFor();
  await page.goto(link);
  await secondPage.waitFor();
  await page.keyboard.press('Escape');
  await expect.poll(() => new URL(page.url()).search).toBe(`?tenant=${tenant.id}`);
});

test('a row that is unticked after "Select all" is the only one left out, on a phone too', async ({
  tenant,
  scene: { ids },
  product,
  signedInPage: page,
}) => {
  const where = { assetId: ids['www.acme.example'] };
  const { id: _, ...issue } = await product.db.issue.findFirstOrThrow({
    where,
    omit: { software: true, requests: true },
  });
  await product.db.issue.createMany({ data: times(44, (index) => ({ ...issue, location: `/${index}` })) });
  await page.setViewportSize(PHONE);
  await page.goto('/');
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('link', { name: 'Issues', exact: true }).click();
  await page.getByRole('tab', { name: /^Open/ }).click();
  await page.getByRole('checkbox', { name: 'Select this page' }).check();
  await page.getByRole('button', { name: 'Select all 53' }).click();
  await page.getByRole('checkbox', { name: 'Select row' }).first().uncheck();
  await page.getByText('52 selected').waitFor();
  expect(await layoutFaults(page, PHONE)).toEqual([]);
  await page.getByRole('button', { name: 'Mark as' }).click();
  await page.getByRole('menuitem', { name: 'False positive' }).click();
  await page.getByRole('dialog').getByRole('button', { name: /^Mark/ }).click();
  await expect.poll(async () => (await tenant.issues('status=open')).length).toBe(1);
});

test('an exclusion says what it matches, and a removed member loses what their tab had read', async ({
  product,
  tenant,
  scene: { ids },
  page,
}) => {
  const exclude = async (kind, value) => (await tenant.post('/exclusions', { kind, value })).hasMatches;
  expect([
    await exclude('subtree', 'staging.acme.example'),
    await exclude('range', '192.0.2.2/31'),
    await exclude('name', 'stagnig.acme.example'),
    await exclude('address', '192.0.2.200'),
  ]).toEqual([true, true, false, false]);

  const email = 'admin@acme.example';
  await addMember(product, tenant, email, 'admin');
  await page.request.post('/api/auth/login', { data: { email, password: PASSWORD } });
  await page.goto('/account/general');
  await page.getByRole('tab', { name: 'Groups' }).waitFor();
  await page.goto(`/assets/domain/${ids['staging.acme.example']}`);
  await page.getByRole('dialog').getByText('Excluded', { exact: true }).first().waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('row', { name: /app\.staging.*Excluded/ }).waitFor();

  const { id } = (await tenant.list('/v2/children')).find((member) => member.email === email);
  await tenant.call('DELETE', `/v2/children/${id}`);
  await page.getByRole('tab', { name: /^IPv4/ }).click();
  await page
    .getByText('You are not a member of any tenant')
    .or(page.getByRole('button', { name: 'Log in' }))
    .waitFor();
  expect(await page.locator('body').innerText()).not.toContain('acme.example');
});

test('a viewer of a new tenant is offered none of the steps that set it up', async ({ product, tenant, page }) => {
  const email = 'viewer@acme.example';
  await addMember(product, tenant, email, 'viewer');
  await page.request.post('/api/auth/login', { data: { email, password: PASSWORD } });
  const { visit, settled } = watch(page, product.url);
  const steps = page.locator('main :is(a, button)').filter({ hasText: /^(Verify|Start scanning|Set up|Add )/ });
  await page.goto('/');
  await settled();
  for (const isVerified of [false, true]) {
    if (isVerified) await tenant.verify('acme.example').then(() => page.reload());
    for (const path of ['/', '/ports', '/issues/open', '/onboarding', '/management/root-assets']) {
      await visit(path);
      expect(await steps.allInnerTexts(), path).toEqual([]);
    }
  }
});
