import { LAB_NETWORKS } from '@foreshore/lab';
import { expect, screenshot, test as base } from '../support/browser.ts';
import { loadFeeds } from '../support/feeds.ts';
import { jira } from '../tickets/stand-ins/jira.ts';
import { watch } from './support.ts';

const test = base.extend({ options: { settings: { INTEGRATION_NETWORKS: LAB_NETWORKS.join() } } });

test("an analyst deals with a customer's row without leaving the queue", async ({
  lab,
  product,
  tenant,
  signedInPage: page,
}) => {
  const { address } = lab.host('acme.example').http({ headers: { Server: 'Apache/2.4.10' } });
  await loadFeeds(lab, tenant);
  await tenant.scan();
  const site = jira(lab);
  await tenant.post('/jira-settings', site.login);
  await tenant.call('PATCH', '/jira-settings', { projectKey: 'SEC', issueType: 'Bug' });
  const other = await tenant.post('/portfolio/customers', { name: 'North Freight' });
  await product.db.membership.updateMany({ data: { isStaff: true } });
  const { problems, settled } = watch(page, product.url);
  const click = (role, name) => page.getByRole(role, { name, exact: true }).click();
  const row = page.getByRole('row', { name: /Upgrade Apache/ });
  const drawer = page.getByRole('dialog', { name: 'Details' });

  await page.goto(`/portfolio/queue?tenant=${other.id}`);
  await row.getByText(`(${address}:80)`).waitFor();
  await screenshot(page, 'desk/queue');
  await row.press('Enter');
  await click('button', 'Assign');
  await click('menuitem', 'Me');
  await drawer.getByText(tenant.account.email).waitFor();

  await page.getByLabel('Internal comment').fill('Chase them <b>today</b> @own');
  await click('button', `@${tenant.account.email}`);
  await click('button', 'Add comment');
  await drawer.getByRole('listitem').getByText('Internal', { exact: true }).waitFor();
  await click('button', 'Create Jira ticket');
  await page.getByRole('link', { name: 'View Jira ticket' }).waitFor();
  await click('button', 'Retest now');
  await drawer.getByText('it is still there').first().waitFor();
  await screenshot(page, 'desk/drawer');
  await page.setViewportSize({ width: 390, height: 844 });
  await screenshot(page, 'desk/drawer-narrow');
  await page.setViewportSize({ width: 1280, height: 768 });
  await click('button', 'Share');
  await drawer.getByText('Shared', { exact: true }).waitFor();
  expect(site.tickets).toHaveLength(1);
  expect(JSON.stringify(site.tickets)).not.toContain('Chase');

  await click('button', 'Snooze');
  await click('menuitem', 'For a week');
  await drawer.getByText(/^Until /).waitFor();
  await click('button', 'Close');
  await row.waitFor({ state: 'detached' });
  await click('button', 'Snoozed');
  await row.getByRole('checkbox').check();
  await click('button', 'Snooze');
  await click('menuitem', 'Back to the queue');
  await page.getByText('Nothing matches these filters').waitFor();
  expect(new URL(page.url()).searchParams.get('tenant')).toBe(other.id);

  await click('tab', 'Changes');
  await page
    .getByRole('row', { name: `acme.example (${address}:80)` })
    .first()
    .waitFor();
  await screenshot(page, 'desk/changes');
  await settled();
  expect(problems).toEqual([]);
});
