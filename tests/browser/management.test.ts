import { ago, days, fromNow } from '@foreshore/shared/time';
import { draw, NO_PROBES, valuesOf } from '../inventory/scene.ts';
import { test as base, expect, screenshot } from '../support/browser.ts';

const test = base.extend({ options: NO_PROBES });

test('roots are added, verified, imported, approved and removed, and their finds are sorted out', async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const link = (name) => page.getByRole('link', { name });
  const row = (name) =>
    page
      .getByRole('row')
      .filter({ has: page.getByText(name, { exact: true }) })
      .first();
  const dialog = (name) => page.getByRole('dialog', { name });
  const shown = async (text, picture?) => {
    await page.getByText(text).first().waitFor();
    if (picture) await screenshot(page, `management-${picture}`);
  };

  await page.goto('/management/root-assets/new');
  await shown('Recommended', '1-chooser');
  await link(/Domain Name/).click();
  await page.getByLabel('Domain', { exact: true }).fill('co.uk');
  await button('Add root asset').click();
  await shown('is a public suffix');
  await page.getByLabel('Domain', { exact: true }).fill('https://ACME.example/');
  await button('Add root asset').click();
  await shown('Adding asset failed', '2-form');
  await page.getByLabel('Domain', { exact: true }).fill('shop.example');
  await button('Add root asset').click();
  await shown('shop.example has been added', '3-success');
  const record = await page.getByRole('figure', { name: 'TXT record value' }).locator('code').innerText();
  lab.zone('shop.example', { TXT: record });
  await button('Verify').click();
  await shown('Ownership of shop.example is verified.');

  await link('Add another').click();
  await link(/Import a list/).click();
  await shown('Choose a file', '4-import');
  const buffer = Buffer.from(
    'Scope\n\nValue;Owner\n192.0.2.7/24;Ops\nshop.example;Sales\n010.0.0.1;Ops\n2001:db8::1;Ops',
  );
  await page.getByLabel('File').setInputFiles({ name: 'scope.csv', mimeType: 'text/csv', buffer });
  await button('Preview').click();
  await shown('is ambiguous', '5-preview');
  await button('Add 2 root assets').click();
  await link('Approve as operator').click();
  await row('192.0.2.0/24').getByRole('checkbox').check();
  await button('Approve').click();
  await page.getByLabel('Authorised by').fill('Dana Reyes, CISO');
  await page.getByLabel('Last day').fill(fromNow(days(30)).toISOString().slice(0, 10));
  await shown('You vouch', '6-approve');
  await button('Approve', dialog('Approve 1 root asset')).click();
  await dialog('Approve 1 root asset').waitFor({ state: 'hidden' });
  await row('192.0.2.0/24').waitFor({ state: 'hidden' });
  const range = await tenant.asset('192.0.2.0/24');
  expect(range.rootVerification.approval).toMatchObject({
    authorisedBy: 'Dana Reyes, CISO',
    expiresAt: expect.any(String),
  });

  const id = await draw(product, tenant, [
    'shop.example hasSubdomain old.shop.example',
    'old.shop.example resolvesTo 203.0.113.10',
    'shop.example suggests shop-labs.example ssl On the certificate that www.shop.example serves',
    'shop.example suggests shop-labs.example reversens Uses the name server ns1.shop.example',
    'shop.example suggests other.example reversemx Its mail goes to mx.shop.example',
  ]);
  await tenant.post(`/assets/${id['old.shop.example']}/set-false-positive`);
  await page.goto('/management/root-asset-candidates');
  await shown('Its mail goes to', '7-candidates');
  await button('Decline', row('other.example')).click();
  await button('Decline', dialog('Decline other.example?')).click();
  await row('other.example').waitFor({ state: 'hidden' });
  await row('shop-labs.example').press('Enter');
  await shown('Uses the name server', '8-evidence');
  await button('Approve', dialog('Details')).click();
  await button('Approve', dialog('Approve shop-labs.example?')).click();
  await button('Verify', dialog('Details')).waitFor();
  await page.keyboard.press('Escape');

  await page.getByRole('tab', { name: 'Archived assets' }).click();
  await shown('Follows its parents', '9-archived');
  await row('old.shop.example').getByRole('checkbox').check();
  await button('Unset as false positive').click();
  await button('Unset as false positive', dialog(/Unset 1 asset/)).click();
  await shown('No archived assets');

  await page.getByRole('tab', { name: 'Exclusions' }).click();
  await button('Add exclusion').click();
  await page.getByLabel('Value').fill('Old.Shop.example');
  await button('Exclude').click();
  await row('old.shop.example').waitFor();
  expect(valuesOf(await tenant.assets('isExcluded=true'))).toEqual(['203.0.113.10', 'old.shop.example']);

  const missing = {
    graceEndsAt: fromNow(days(6)),
    verificationProblem: 'The record is gone.',
    verifiedAt: ago(days(9)),
  };
  await product.db.root.updateMany({ where: { assetId: id['shop.example'] }, data: missing });
  await page.goto('/management');
  await shown('The proof that you own shop.example is missing', '10-roots');
  await button('Verify', row('shop.example')).click();
  await button('Verify again').click();
  await shown('Ownership of shop.example is verified.');
  await page.keyboard.press('Escape');
  await row('192.0.2.0/24').press('Enter');
  await page.getByRole('tab', { name: 'Status' }).click();
  await shown('First scan started', '11-status');
  await button('Remove root asset').click();
  await button('Remove').click();
  await row('192.0.2.0/24').waitFor({ state: 'hidden' });
  await expect.poll(() => tenant.asset('192.0.2.0/24')).toBeUndefined();
});
