import { publishFeeds } from '@foreshore/lab';
import { expect, screenshot, test } from '../support/browser.ts';
import { PASSWORD } from '../support/client.ts';
import { buildAcme, CVES } from './acme.ts';

/** Publishes the feeds, but holds NVD's replies back until the function that it returns is called. */
function publishSlowly(lab) {
  const { pages } = publishFeeds(lab, { cves: CVES });
  const waiting = [];
  const held = Object.entries(pages).filter(([path]) => path.endsWith('.meta'));
  for (const [path, text] of held) pages[path] = (_, response) => waiting.push(() => response.end(text));
  return () => {
    Object.assign(pages, Object.fromEntries(held));
    for (const answer of waiting) answer();
  };
}

test('from a work email to CVEs on screen', { timeout: 300_000 }, async ({ lab, page }) => {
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

  // The scan did not wait for the feeds, and the CVEs need no second one.
  const finishDownload = publishSlowly(lab);
  await page.request.post('/api/feeds/sync', { data: {}, headers: { 'X-Requested-With': 'test' } });
  await page.reload();
  await page.getByText('CVEs are pending').waitFor();
  finishDownload();
  await page.getByRole('link', { name: /^Known exploited 2/ }).waitFor();
  await page.getByRole('link', { name: /Upgrade Apache.*KEV/ }).waitFor();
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
  await expect.poll(() => legacy.evaluate((row) => row === document.activeElement)).toBe(true);

  await page.goto('/issues/open?orderBy=-severity');
  const cve = page.getByRole('row', { name: /CVE-2021-41773/ });
  expect(await cve.innerText()).toMatch(/Critical\s*9\.8.*KEV.*94\.4%/s);
  expect(await page.getByRole('row', { name: /CVE-2021-23017/ }).innerText()).toMatch(
    /^(?!.*KEV).*High\s*7\.7.*76\.1%/s,
  );
  await screenshot(page, 'job-7-issues');
  await cve.press('Enter');
  expect(await drawer.getByRole('region', { name: 'Evidence' }).innerText()).toContain('2.4.49');
  await drawer.getByText('Known to be exploited').waitFor();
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
