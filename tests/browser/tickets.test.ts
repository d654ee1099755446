import { setScene } from '../issues/support.ts';
import { options } from '../notifications/support.ts';
import { expect, screenshot, test } from '../support/browser.ts';
import { client } from '../support/client.ts';
import { withSmtp } from '../support/mail.ts';
import { connectWise } from '../tickets/stand-ins/connectwise.ts';
import { watch } from './support.ts';

test.extend({ options, ...withSmtp })(
  'a provider connects a PSA and maps its customers; a mailed ticket is marked as done',
  async ({ lab, product, smtp, tenant, signedInPage: page }) => {
    const site = connectWise(lab);
    const owner = client(product.url, tenant.account.auth_token);
    for (const name of ['Company 12', 'North']) await owner.post('/portfolio/customers', { name });
    await setScene(product, tenant);
    const { problems } = watch(page, product.url);
    const click = (role, name) => page.getByRole(role, { name, exact: true }).click();
    async function choose(label, option) {
      await page.getByRole('combobox', { name: label }).fill(option);
      await click('option', option);
    }

    await page.goto('/integrations');
    await click('button', 'Connect a tracker');
    await click('menuitem', 'ConnectWise PSA');
    for (const [name, value] of Object.entries(site.login)) await page.locator(`input[name=${name}]`).fill(value);
    await screenshot(page, 'tickets/login');
    await click('button', 'Authenticate');
    await choose('Company', 'Company 1');
    await choose('Service board', 'Security');
    await screenshot(page, 'tickets/options');
    await click('button', 'Save');
    await click('button', 'More for tickets');
    await click('menuitem', 'Default for all tenants');
    await click('button', 'Map customers');
    await click('button', 'Match 1 by name');
    await choose('North', 'Company 1100');
    await screenshot(page, 'tickets/customers');
    await click('button', 'Save');
    await page.getByText('2 customers changed').waitFor();
    expect((await owner.get('/tracker/customers')).customers.map(({ company }) => company.id)).toEqual(['12', '1100']);
    await screenshot(page, 'tickets/card');

    await tenant.post('/tracker', { tracker: 'email' });
    await tenant.call('PATCH', '/tracker', { options: { address: 'desk@msp.example' } });
    await smtp.next('desk@msp.example');
    const { url } = await tenant.post('/vuln-bulk-actions/create-jira-issue', { all: true });
    expect((await smtp.next('desk@msp.example')).text).toContain(url);
    await page.goto(url);
    await page.getByText('9 issues still open').waitFor();
    await screenshot(page, 'tickets/mailed');
    await click('button', 'Mark as done and retest');
    await page.getByText('Marked as done, and being retested').waitFor();
    expect(problems).toEqual([]);
  },
);
