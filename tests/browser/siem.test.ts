import { receiver } from '../notifications/stand-ins.ts';
import { splunk } from '../siem/stand-ins.ts';
import { options } from '../siem/support.ts';
import { expect, screenshot, test } from '../support/browser.ts';
import { LAPTOP, layoutFaults, PHONE } from './layout.ts';

test.extend({ options })(
  'connect Splunk, and move a webhook that has a secret header',
  async ({ lab, tenant, signedInPage: page }) => {
    const [hec, inbox, other] = [splunk(lab), receiver(lab, 'hooks.example'), receiver(lab, 'other.example')];
    const click = (name, role = 'button') => page.getByRole(role, { name, exact: true }).click();
    async function look(name) {
      for (const size of [PHONE, LAPTOP]) {
        expect(await layoutFaults(page, size)).toEqual([]);
        await screenshot(page, `siem/${name}-${size.width}`);
      }
    }

    await page.goto('/integrations');
    await click('Connect a SIEM');
    await click('Syslog over TLS', 'menuitem');
    await look('syslog');
    await click('Cancel');
    await click('Connect a SIEM');
    await click('Splunk', 'menuitem');
    await page.getByLabel('HTTP Event Collector URL').fill(hec.form.url);
    await page.getByLabel('Token').fill('wrong');
    await page.getByRole('combobox', { name: 'Only what matches' }).fill('severity:>=high ');
    await page.getByLabel('Token').click();
    await click('Save');
    await page.getByText('Splunk answered 403: Invalid token.').waitFor();
    await look('splunk');
    await page.getByLabel('Token').fill(hec.form.token);
    await click('Save');
    await page.getByText('Splunk · 9 events · severity:>=high').waitFor();

    await click('Add a webhook');
    await page.getByLabel('URL', { exact: true }).fill(inbox.url);
    await click('Add a header');
    await page.getByLabel('Name of header 1').fill('X-Key');
    await page.getByLabel('Value of header 1').fill('first');
    await look('webhook');
    await click('Save');
    await click('Done');

    await click('Actions for hooks.example');
    await click('Edit', 'menuitem');
    await page.getByLabel('URL', { exact: true }).fill(other.url);
    await click('Save');
    await page.getByText('The address has changed, so give the headers again').waitFor();
    await look('moved');
    await click('Replace');
    await page.getByLabel('Value of header 1').fill('second');
    await click('Save');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.getByRole('button', { name: 'Actions for other.example' }).scrollIntoViewIfNeeded();
    await look('card');

    expect([inbox, other].map(({ received }) => received.map(({ headers }) => headers['x-key']))).toEqual([
      ['first'],
      ['second'],
    ]);
    expect(await tenant.list('/webhooks')).toMatchObject([{ format: 'ocsf' }, { format: 'single' }]);
  },
);
