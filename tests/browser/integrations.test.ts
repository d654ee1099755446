import { dispatchEvents } from '@foreshore/core/delivery/notifications';
import { slack } from '../notifications/stand-ins.ts';
import { faults, options } from '../notifications/support.ts';
import { expect, screenshot, test } from '../support/browser.ts';
import { jira } from '../tickets/stand-ins/jira.ts';
import { watch } from './support.ts';

test.extend({ options })(
  'connect Jira and create a ticket; connect Slack and get a digest',
  async ({ lab, product, tenant, signedInPage: page }) => {
    const [site, workspace] = [jira(lab, 'server'), slack(lab)];
    const { problems, settled } = watch(page, product.url);
    const choose = async (label, option) => {
      await page.getByRole('combobox', { name: label }).click();
      await page.getByRole('option', { name: option }).click();
    };

    await page.goto('/integrations');
    await page.getByRole('button', { name: 'Connect a tracker' }).click();
    await page.getByRole('menuitem', { name: 'Jira' }).click();
    await page.getByLabel('URL').fill(site.login.url);
    await page.getByLabel('Username').fill(site.login.username);
    await page.getByLabel('API token').fill(site.login.apiToken);
    await page.getByRole('button', { name: 'Authenticate' }).click();
    await choose('Project', 'Project P99');
    await choose('Issue type', 'Bug');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('You may not create issues here').waitFor();
    expect(problems.splice(0).join()).toContain('422');
    await screenshot(page, 'integrations/jira');
    await choose('Project', 'Project SEC');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Test issue (SEC-1) has been posted').waitFor();

    // Slack's own page is where the user would pick a channel, and it sends them back with a code.
    const asked = new URL(await page.getByRole('link', { name: 'Add to Slack' }).getAttribute('href')).searchParams;
    await page.goto(`${asked.get('redirect_uri')}?code=good&state=${asked.get('state')}`);
    await page.getByText('Posts to #security').waitFor();
    await settled();
    await screenshot(page, 'integrations/cards');

    lab.host('acme.example');
    Object.assign(faults, { high: 1, info: 0, possible: 0, isBroken: false });
    await tenant.scan();
    await dispatchEvents(product.runtime, tenant.id);
    await expect
      .poll(() => workspace.received.map(({ body }) => body.text))
      .toEqual(['acme.example: test message', 'acme.example: New issues (1)']);
    await page.getByRole('link', { name: 'Delivery log of all channels' }).click();
    await page.getByRole('row', { name: /Slack #security Delivered/ }).waitFor();
    await page.getByRole('row', { name: /Email .* Not sent/ }).waitFor();
    await screenshot(page, 'integrations/deliveries');

    await page.goto(workspace.received[1].body.blocks[1].elements[1].elements[0].elements[1].url);
    await page.getByRole('button', { name: 'Create Jira ticket' }).click();
    expect(await page.getByRole('link', { name: 'View Jira ticket' }).getAttribute('href')).toMatch(/\/browse\/SEC-2$/);
    const askForAnother = () => page.getByRole('button', { name: 'New ticket' }).click();
    await askForAnother();
    await page.getByText('SEC-2 is still open.').waitFor();
    await screenshot(page, 'integrations/ticket');
    site.tickets.pop();
    await askForAnother();
    await expect
      .poll(() => page.getByRole('link', { name: 'View Jira ticket' }).getAttribute('href'))
      .toMatch(/SEC-3$/);

    await page.goto('/account/general');
    await page.getByLabel('Slack: New assets and ports').click();
    await expect.poll(async () => (await tenant.get('/notify/cfg/slack')).assets).toBe(true);
    await screenshot(page, 'integrations/notifications');
    expect(problems).toEqual([]);
  },
);
