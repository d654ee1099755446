import { dayOf, days, fromNow } from '@foreshore/shared/time';
import { joinCustomer, plantIssues } from '../portfolio/support.ts';
import { expect, screenshot, test } from '../support/browser.ts';
import { watch } from './support.ts';

test('a provider makes a tier, onboards from a sheet, answers a request and archives a customer', async ({
  product,
  tenant,
  signedInPage: page,
}) => {
  await product.stopWorker();
  const { problems } = watch(page, product.url);
  const dialog = page.getByRole('dialog');
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  async function choose(menu, item) {
    await press(menu);
    await page.getByRole('menuitem', { name: item }).click();
  }

  await page.goto('/portfolio/tiers');
  await press('Add tier');
  await dialog.getByLabel('Name').fill('Gold');
  await press('Add', dialog);
  const terms = page.getByRole('region', { name: 'Gold' });
  await terms.getByLabel(/What is scanned/).check();
  await terms.getByLabel(/Due dates/).check();
  await terms.getByRole('combobox').click();
  await page.getByRole('option', { name: 'High and up' }).click();
  await press('Save', terms);
  for (const item of ['report', 'alert']) {
    await press(`Add ${item}`);
    await press('Save', dialog);
    await dialog.waitFor({ state: 'detached' });
  }
  await page.getByText('Monthly executive summary').waitFor();
  await screenshot(page, 'tiers/tier');

  await page.getByRole('tab', { name: 'Customers' }).click();
  await press('Import');
  const buffer = Buffer.from(
    [
      'Customer,Root,Tier,Contacts,Authorised by,Contract,End date,Notes',
      `North Freight,north.example,Gold,nia@north.example,Nia Cole,K-17,${dayOf(fromNow(days(9)))},`,
      'South Bank,south.example,Gold,sam@south.example,Sam Reed,K-18,2099-12-31,VIP',
      'West Mill,west.example,Bronze',
    ].join('\n'),
  );
  await page.locator('input[type=file]').setInputFiles({ name: 'customers.csv', mimeType: 'text/csv', buffer });
  await dialog.getByText('It approves 2 root assets for scanning.').waitFor();
  await dialog.getByText('These columns are not used: Notes.').waitFor();
  await screenshot(page, 'tiers/import');
  await press('Import', dialog);
  await page.getByRole('row', { name: /North Freight 10 days left.*Gold/ }).waitFor();
  await screenshot(page, 'tiers/customers');

  await choose('Actions for North Freight', 'Record');
  await dialog.getByLabel('Contacts', { exact: true }).fill('Nia Cole <nia@north.example>\nit@north.example');
  await screenshot(page, 'tiers/record');
  await press('Save', dialog);
  await page.getByText('Record saved').waitFor();
  const [north] = await tenant.list('/portfolio/customers?nameIncludes=North');
  expect((await tenant.get(`/portfolio/customers/${north.id}`)).contacts).toEqual([
    { name: 'Nia Cole', email: 'nia@north.example' },
    { email: 'it@north.example' },
  ]);

  await plantIssues(product, north.id, [{ score: 9.1, ownScore: 9.1 }]);
  const admin = await joinCustomer(product, north.id, 'admin@north.example');
  await admin.post('/vuln-bulk-actions/update-status', { all: true, status: 'accepted', note: 'Retired in May' });
  await admin.post('/issue-rules', { action: 'suppress', alertId: 'missing-hsts', reason: 'Set by our CDN' });
  await page.getByRole('link', { name: 'Daily work' }).click();
  await page.getByRole('tab', { name: 'Approvals' }).click();
  const request = page.getByRole('row', { name: /Retired in May/ });
  await press('Answer', request);
  await screenshot(page, 'tiers/approvals');
  await page.getByRole('menuitem', { name: 'Approve' }).click();
  await press('Approve', dialog);
  await page.getByText('No risk is waiting for approval').waitFor();
  expect(await admin.list('/vulnerabilities?status=accepted')).toHaveLength(1);

  await page.getByRole('link', { name: 'Set-up and records' }).click();
  await choose('Actions for South Bank', 'Archive');
  await press('Archive', dialog);
  await dialog.getByText('sam@south.example').waitFor();
  await screenshot(page, 'tiers/archived');
  await press('Done', dialog);
  await page.getByRole('link', { name: 'Archived' }).click();
  await choose('Actions for South Bank', 'Restore');
  await press('Restore', dialog);
  await page.getByText('No archived customers').waitFor();

  await product.db.membership.updateMany({ where: { tenantId: north.id }, data: { isStaff: false } });
  await page.goto(`/issues/due-dates?tenant=${north.id}`);
  await page.getByText(/Locked by your provider/).waitFor();
  expect(await page.getByLabel('Critical').isDisabled()).toBe(true);
  await screenshot(page, 'tiers/locked');
  expect(problems).toEqual([]);
});
