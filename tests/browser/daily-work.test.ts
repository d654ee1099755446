import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LAB_NETWORKS } from '@foreshore/lab';
import { setScene } from '../issues/support.ts';
import { jira } from '../notifications/stand-ins.ts';
import { expect, screenshot, test as base } from '../support/browser.ts';
import { watch } from './support.ts';

const test = base.extend({ options: { settings: { INTEGRATION_NETWORKS: LAB_NETWORKS.join() } } });

test('an analyst triages 200 issues and tickets a CVE without the mouse', async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  const { see } = await setScene(product, tenant);
  await see(Array.from({ length: 200 }, (_, n) => ['www.acme.example', 'open-folder', { location: `/folder-${n}` }]));
  const site = jira(lab);
  await tenant.post('/jira-settings', site.login);
  await tenant.call('PATCH', '/jira-settings', { projectKey: 'SEC', issueType: 'Bug' });
  const { problems, settled } = watch(page, product.url);
  const drawer = page.getByRole('dialog', { name: 'Details' });
  const focusedRow = () => page.evaluate(() => document.activeElement.sectionRowIndex);
  const openId = () => new URL(page.url()).pathname.split('/')[3];
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }
  async function markAs(initial, title) {
    await press('m');
    await page.getByRole('menu').waitFor();
    await press(initial, 'Enter');
    const dialog = page.getByRole('dialog', { name: title });
    await dialog.locator('input:focus').waitFor();
    await press('Enter');
    await dialog.waitFor({ state: 'detached' });
    await settled();
  }

  await page.goto('/issues/open?alertId=open-folder');
  await page.getByText('1–25 of 202').waitFor();
  const ids = (await tenant.issues('alertId=open-folder&orderBy=-severity')).map(({ id }) => id);
  await press('j', 'j', 'Enter');
  await drawer.getByRole('button', { name: 'Mark as' }).waitFor();
  expect(openId()).toBe(ids[1]);
  await screenshot(page, 'triage');
  await markAs('a', 'Mark 1 issue as accepted risk');
  await page.getByText('1–25 of 201').waitFor();
  await press('j');
  await expect.poll(openId, { message: 'the row that took its place' }).toBe(ids[2]);
  await settled();
  await press('j');
  await expect.poll(openId).toBe(ids[3]);
  await settled();
  await drawer.press('Escape');
  await drawer.waitFor({ state: 'detached' });
  await expect.poll(focusedRow).toBe(2);

  await press('x', 'j', 'j', 'j', 'Shift+X');
  await markAs('f', 'Mark 4 issues as fixed');
  await page.getByText('1–25 of 197').waitFor();
  await expect.poll(focusedRow).toBe(5);
  await press('Control+a', 'Control+a');
  await markAs('a', 'Mark 197 issues as accepted risk');
  expect(await tenant.issues('alertId=open-folder&status=open')).toEqual([]);

  await press('Control+k');
  await page.getByRole('combobox', { name: 'Search' }).fill('cve-2001-0001');
  await page.getByRole('option', { name: /2 assets/ }).waitFor();
  await screenshot(page, 'search');
  await press('Enter');
  await page.getByText('1–2 of 2').waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await press('j', 'Control+a', 't');
  await page.getByRole('link', { name: 'View Jira ticket' }).waitFor();
  await screenshot(page, 'ticketed');
  expect(site.tickets.map(({ fields }) => fields.summary)).toEqual([expect.stringMatching(/ on 2 assets$/)]);
  expect(problems).toEqual([]);
});

test('a provider takes on a customer and sends their first report', async ({ lab, product, signedInPage: page }) => {
  lab.zone('globex.example', {});
  lab.host('www.globex.example').http({ pages: { '/': '<title>Globex</title>' } });
  const { problems } = watch(page, product.url);
  const click = (role, name) => page.getByRole(role, { name, exact: true }).click();

  await page.goto('/portfolio');
  await click('button', 'Add customer');
  await page.getByLabel('Name', { exact: true }).fill('Globex');
  await page.getByLabel('Root assets').fill('globex.example');
  await page.getByLabel('Authorised by').fill('Hank Scorpio, CEO');
  await screenshot(page, 'new-customer');
  await click('button', 'Add');
  await page.getByRole('button', { name: 'Globex' }).waitFor();
  await expect.poll(() => product.db.scan.count({ where: { state: 'completed' } })).toBe(1);

  await click('link', 'Reports');
  await page.getByText('Create report').first().click();
  await click('button', 'Send now');
  await page.getByLabel('To', { exact: true }).fill('hank@globex');
  await click('button', 'Send');
  await page.getByText('Enter a valid email address.').waitFor();
  await page.getByLabel('To', { exact: true }).fill('hank@globex.example');
  await click('button', 'Send');
  await page
    .getByRole('row', { name: /hank@globex\.example/ })
    .getByRole('button')
    .waitFor();
  await screenshot(page, 'report-sent');

  const folder = join(product.runtime.settings.DATA_DIR, 'mail');
  const mails = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  await expect.poll(mails).toContainEqual(expect.stringMatching(/To: hank@globex\.example.*application\/pdf/s));
  expect(problems).toEqual([]);
});
