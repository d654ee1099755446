import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LAB_NETWORKS } from '@foreshore/lab';
import { setScene } from '../issues/support.ts';
import { expect, screenshot, test as base } from '../support/browser.ts';
import { jira } from '../tickets/stand-ins/jira.ts';
import { watch } from './support.ts';

const test = base.extend({ options: { settings: { INTEGRATION_NETWORKS: LAB_NETWORKS.join() } } });

/** Enter comes at once, before the results do. */
async function goTo(page, text) {
  await page.keyboard.press('Control+k');
  await page.locator('[role=dialog] input:focus').waitFor();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
  await page.getByRole('dialog', { name: 'Search' }).waitFor({ state: 'detached' });
}

/** 200 new issues beside the scene's own, and Jira connected. Returns Jira's stand-in. */
async function fillQueue(lab, product, tenant) {
  const { see } = await setScene(product, tenant);
  await see(Array.from({ length: 200 }, (_, n) => ['www.acme.example', 'open-folder', { location: `/folder-${n}` }]));
  const site = jira(lab);
  await tenant.post('/jira-settings', site.login);
  await tenant.call('PATCH', '/jira-settings', { projectKey: 'SEC', issueType: 'Bug' });
  return site;
}

test('an analyst triages 200 issues and tickets a CVE without the mouse', async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  const site = await fillQueue(lab, product, tenant);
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

  await page.goto('/issues/open');
  await settled();
  await press('/');
  await page.keyboard.type('folder');
  await page.getByText('1–25 of 202').waitFor();
  const ids = (await tenant.issues('alertId=open-folder')).map(({ id }) => id);
  await press('ArrowDown', 'j', 'Enter');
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

  await goTo(page, 'cve-2001-0001');
  await page.getByText('1–2 of 2').waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await press('j', 'Control+a', 't');
  await page.getByRole('link', { name: 'View Jira ticket' }).waitFor();
  await screenshot(page, 'ticketed');
  expect(site.tickets.map(({ fields }) => fields.summary)).toEqual([expect.stringMatching(/ on 2 assets/)]);
  expect(problems).toEqual([]);
});

test('an analyst triages 200 issues and tickets a CVE with the mouse', async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  const site = await fillQueue(lab, product, tenant);
  const { problems, settled } = watch(page, product.url);
  const click = (role, name) => page.getByRole(role, { name, exact: true }).click();
  const row = (index) => page.locator('main tbody tr').nth(index);
  async function markAs(status, count) {
    await click('button', 'Mark as');
    await click('menuitem', status);
    const dialog = page.getByRole('dialog', { name: `Mark ${count} as ${status}` });
    await dialog.getByRole('button', { name: `Mark as ${status}` }).click();
    await dialog.waitFor({ state: 'detached' });
    await settled();
  }

  await page.goto('/issues');
  await page.getByRole('cell', { name: 'A folder is open' }).click();
  await page.getByText('1–25 of 202').waitFor();
  const ids = (await tenant.issues('alertId=open-folder')).map(({ id }) => id);
  await row(0).click();
  await page.getByText('No requests to display').waitFor();
  await markAs('False positive', '1 issue');
  await page.getByText('1–25 of 201').waitFor();
  await click('button', 'Next row');
  await page.waitForURL(new RegExp(ids[1]));
  await click('button', 'Close');

  await row(0).getByRole('checkbox').click();
  await row(3)
    .getByRole('checkbox')
    .click({ modifiers: ['Shift'] });
  await markAs('Fixed', '4 issues');
  await page.getByText('1–25 of 197').waitFor();
  await click('checkbox', 'Select this page');
  await click('button', 'Select all 197');
  await screenshot(page, 'bulk-triage');
  await markAs('Accepted risk', '197 issues');
  const countOf = async (status) => (await tenant.issues(`alertId=open-folder&status=${status}`)).length;
  expect(await Promise.all(['open', 'fp', 'fixed', 'accepted'].map(countOf))).toEqual([0, 1, 4, 197]);

  await page.getByRole('banner').getByRole('button', { name: 'Search' }).click();
  await page.getByRole('combobox', { name: 'Search' }).fill('cve-2001-0001');
  const found = page.getByRole('option', { name: /2 assets/ });
  await found.waitFor();
  await screenshot(page, 'search');
  await found.click();
  await page.getByText('1–2 of 2').waitFor();
  await click('checkbox', 'Select this page');
  await click('button', 'Create Jira ticket');
  await page.getByRole('link', { name: 'View Jira ticket' }).waitFor();
  expect(site.tickets.map(({ fields }) => fields.summary)).toEqual([expect.stringMatching(/ on 2 assets/)]);
  expect(problems).toEqual([]);
});

test('a provider takes on a customer and sends their first report, by mouse and by keyboard', async ({
  lab,
  product,
  signedInPage: page,
}) => {
  for (const name of ['globex', 'initech']) {
    lab.zone(`${name}.example`, {});
    lab.host(`www.${name}.example`).http({ pages: { '/': `<title>${name}</title>` } });
  }
  const { problems, settled } = watch(page, product.url);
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

  /** Opens a form by its key, types in its first field, tabs on to the other fields that are named, and sends it. */
  async function fillIn(key, first, others = {}) {
    await settled();
    await page.keyboard.press(key);
    await page.locator('.MuiDialog-root input:focus').waitFor();
    await page.keyboard.type(first);
    for (const [name, text] of Object.entries(others)) {
      while ((await page.locator(':focus').getAttribute('name')) !== name) await page.keyboard.press('Tab');
      await page.keyboard.type(text);
    }
    await page.keyboard.press('Enter');
  }
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await goTo(page, 'portfolio');
  await page.getByRole('table', { name: 'Customers' }).waitFor();
  await fillIn('n', 'Initech', { roots: 'initech.example', authorisedBy: 'Bill Lumbergh' });
  await page.getByRole('button', { name: 'Initech', exact: true }).waitFor();
  await expect.poll(() => product.db.scan.count({ where: { state: 'completed' } })).toBe(2);
  await settled();
  await goTo(page, 'reports');
  await page.getByText('No reports yet').waitFor();
  await page.keyboard.press('n');
  await page.getByRole('button', { name: 'Send now' }).waitFor();
  await fillIn('s', 'bill@initech.example');
  await expect.poll(mails).toContainEqual(expect.stringMatching(/To: bill@initech\.example.*application\/pdf/s));
  expect(problems).toEqual([]);
});
