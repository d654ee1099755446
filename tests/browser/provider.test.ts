import { expect, screenshot, test } from '../support/browser.ts';
import { loadFeeds, PRACTICE_CVES } from '../support/feeds.ts';
import { watch } from './support.ts';

test('on a zero-day morning a provider imports customers, finds who is affected, and triages', async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  const serving = (name, Server) => lab.host(name).http({ headers: { Server } });
  const old = serving('acme.example', 'Apache/2.4.10');
  const hidden = serving('www.acme.example', 'Apache');
  serving('shop.acme.example', 'Apache/2.4.58');
  await loadFeeds(lab, tenant);
  await tenant.scan();
  const { problems, settled } = watch(page, product.url);

  await page.goto('/portfolio');
  await page.getByRole('button', { name: 'Import' }).click();
  const buffer = Buffer.from(
    'Customer,Root\nNorth Freight,north.example\nSouth Bank,south.example\nSouth Bank,co.uk\n',
  );
  await page.locator('input[type=file]').setInputFiles({ name: 'customers.csv', mimeType: 'text/csv', buffer });
  await page.getByText('This adds 2 customers and 2 root assets. It leaves out 1 entry.').waitFor();
  await screenshot(page, 'portfolio/import');
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await page.getByRole('row', { name: /South Bank 1 root not scanned/ }).waitFor();
  await screenshot(page, 'portfolio/customers');

  const search = async (query) =>
    (await tenant.list(`/portfolio/exposure?${query}`)).map(({ verdict, asset }) => [verdict, asset.value]);
  const unverified = [
    ['notChecked', 'north.example'],
    ['notChecked', 'south.example'],
  ];
  const expected = [['affected', `${old.address}:80`], ['versionUnknown', `${hidden.address}:80`], ...unverified];
  expect(await search(`cve=${PRACTICE_CVES[0].id.toLowerCase()}`)).toEqual(expected);
  expect(await search('product=apache&versionFrom=2.4.9&versionBelow=2.4.58')).toEqual(expected);
  expect(await search('port=443')).toEqual(unverified);
  expect(await search('port=80&verdict=affected')).toHaveLength(3);
  expect(await search(`port=47123&tenantID=${tenant.id}`), 'no sweep has covered it').toHaveLength(3);
  expect((await tenant.send('GET', '/portfolio/exposure?cve=CVE-2031-0001')).body.error.message).toMatch(
    /Search by product/,
  );

  await page.getByRole('link', { name: 'Daily work' }).click();
  await page.getByRole('tab', { name: 'Who is affected' }).click();
  await page.getByLabel('A CVE, a port or a product').fill(PRACTICE_CVES[0].id);
  await page.getByText('Of 3 customers: 1 affected, 2 not checked in full, 0 checked and clear').waitFor();
  await page.getByRole('row', { name: /Apache.* 2\.4\.10/ }).waitFor();
  await screenshot(page, 'portfolio/search');

  await page.getByRole('tab', { name: 'Issues' }).click();
  await page.getByRole('row', { name: /KEV/ }).getByRole('checkbox').check();
  await screenshot(page, 'portfolio/queue');
  await page.getByRole('button', { name: 'Mark as' }).click();
  await page.getByRole('menuitem', { name: 'Accepted risk' }).click();
  await page.getByRole('button', { name: 'Mark', exact: true }).click();
  await page.getByText('Status has been updated successfully').waitFor();
  expect((await tenant.issues('status=accepted')).map(({ alertId }) => alertId)).toEqual([PRACTICE_CVES[0].id]);

  await page.getByRole('link', { name: 'Set-up and records' }).click();
  await page.getByRole('tab', { name: 'Staff' }).click();
  await page.getByRole('button', { name: 'Add staff' }).click();
  await page.getByLabel('Email').fill('analyst@acme.example');
  await page.getByLabel('All approved customers').uncheck();
  await page.getByRole('combobox', { name: 'Customers' }).fill('Nor');
  await page.getByRole('option', { name: 'North Freight' }).click();
  await screenshot(page, 'portfolio/staff');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('figure', { name: 'Invitation link' }).waitFor();
  expect((await tenant.list('/operator/staff'))[0]).toMatchObject({
    role: 'editor',
    tenants: [{ name: 'North Freight' }],
    isInvited: true,
  });

  await page.goto(`/operator/abuse?address=${old.address}`);
  await page
    .getByRole('row', { name: /acme\.example Proved by DNS/ })
    .first()
    .waitFor();
  await page.getByRole('button', { name: 'Block a network' }).click();
  await page.getByLabel('Address or range').fill(old.address);
  await page.getByLabel('Reason').fill('The owner of the address asked');
  await page.getByRole('button', { name: 'Block', exact: true }).click();
  await page.getByRole('row', { name: /\/32 The owner/ }).waitFor();
  await settled();
  await screenshot(page, 'portfolio/abuse');

  await page.goto('/api/docs');
  await page.getByText('Change the password').waitFor();
  await screenshot(page, 'portfolio/reference');
  expect(problems).toEqual([]);
});
