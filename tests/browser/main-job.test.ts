import { expect, screenshot, test } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { buildAcme } from './acme.ts';

test('from a work email to issues on screen', async ({ lab, page }) => {
  const web = buildAcme(lab);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const copied = (name) => page.getByRole('figure', { name }).locator('code').innerText();
  const drawer = page.getByRole('dialog', { name: 'Details' });

  await page.goto('/');
  await page.getByRole('heading', { name: 'Create the first account' }).waitFor();
  await page.getByLabel('Work email').fill('Dana@Acme.example');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button('Sign up').click();
  await page.getByText('First name is required.').waitFor();
  await page.getByLabel('First name').fill('Dana');
  await screenshot(page, 'job-1-sign-up');
  await button('Sign up').click();

  await button('Verify').click();
  await page.getByText('has no TXT record with the expected value').waitFor();
  await screenshot(page, 'job-2-verification');
  lab.zone('acme.example', { TXT: await copied('TXT record value') });
  await button('Verify again').click();
  await button('Start scanning').waitFor();
  expect(web.connections).toBe(0);

  await button('Start scanning').click();
  await page.getByText('Scan completed').waitFor({ timeout: 100_000 });
  await screenshot(page, 'job-3-first-scan');
  await page.getByRole('link', { name: 'Open the dashboard' }).click();
  await page.getByRole('table', { name: 'New assets' }).waitFor();
  await screenshot(page, 'job-4-dashboard');

  await page.getByRole('navigation').getByRole('link', { name: 'Assets' }).click();
  const legacy = page.getByRole('row', { name: /Domain legacy\.acme\.example/ });
  await legacy.waitFor();
  await screenshot(page, 'job-5-assets');
  await legacy.press('Enter');
  const steps = drawer.getByRole('region', { name: 'Discovery path' }).getByRole('listitem');
  await steps.last().waitFor();
  expect(await steps.allInnerTexts()).toEqual(
    expect.arrayContaining([expect.stringMatching(/^acme\.example\s+Root/), 'legacy.acme.example']),
  );
  await screenshot(page, 'job-6-asset');
  await page.keyboard.press('Escape');
  await drawer.waitFor({ state: 'hidden' });
  expect(await legacy.evaluate((row) => row === document.activeElement)).toBe(true);

  await page.goto('/issues/open');
  await page.getByRole('row').nth(1).waitFor();
  await screenshot(page, 'job-7-issues');
  await page.getByRole('row').nth(1).press('Enter');
  await drawer.getByRole('region', { name: 'Evidence' }).waitFor();
  await screenshot(page, 'job-8-issue');

  await page.goto('/auth/logout');
  await button('Log in').waitFor();
  await page.goto('/assets/domain');
  await page.getByLabel('Work email').fill('dana@acme.example');
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button('Log in').click();
  await legacy.waitFor();
  expect(await page.title()).toBe('Assets | Foreshore');
});
