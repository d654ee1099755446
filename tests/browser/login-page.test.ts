import { gzipSync } from 'node:zlib';
import { expect, screenshot, test } from '../support/browser.ts';
import { auditor } from './accessibility.ts';
import { pathsIn } from './routes.ts';
import { watch } from './support.ts';

test('the login page loads at most 250 kB of gzipped script, and the pages for guests load cleanly', async ({
  product,
  page,
}) => {
  const { problems, settled, visit } = watch(page, product.url);
  const audit = auditor(page);
  await product.signUp('owner@acme.example');
  const scripts = [];
  page.on('response', (response) => response.request().resourceType() === 'script' && scripts.push(response.body()));

  await page.goto('/auth/login');
  await page.getByLabel('Work email').waitFor();
  await settled();
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(250_000);

  await page.getByRole('button', { name: 'Log in' }).click();
  await page.getByText('Password is required.').waitFor();
  for (const path of pathsIn('guest')) {
    await visit(path);
    problems.push(...(await audit()));
    if (process.env.PICTURES) await screenshot(page, `screens/guest${path.replaceAll(/\W+/g, '-')}`);
  }
  for (const path of ['/auth/2fa', '/auth/exchange', '/user-service', '/issues/open']) {
    await visit(path);
    await page.waitForURL('/auth/login');
  }
  expect(problems).toEqual([]);

  // The audit skips what it has seen, and must not skip a fault that looks much like it.
  await page.getByRole('button', { name: 'Log in' }).evaluate((button) => button.after(button.cloneNode()));
  expect(await audit()).toEqual([expect.stringMatching(/^button-name/)]);
});
