import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { findChromium } from '../../scripts/chromium.mjs';
import { PASSWORD } from './client.ts';
import { test as base } from './fixtures.ts';

export { expect };

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** Gives `work` a Chromium tab on the console at `baseURL`. A script error fails the test. */
export async function openPage(baseURL, work) {
  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: [...QUIET, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await browser.newPage({ baseURL, viewport: { width: 1366, height: 768 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(60_000);
  await work(page).finally(() => browser.close());
  expect(errors).toEqual([]);
}

/** `page` is a tab on the built console, and `signedInPage` one where `tenant` has logged in. */
export const test = base.extend({
  page: ({ product }, provide) => openPage(product.url, provide),

  async signedInPage({ page, tenant }, provide) {
    await page.request.post('/api/auth/login', { data: { email: tenant.account.email, password: PASSWORD } });
    await provide(page);
  },
});

export const isPictured = (name) => Boolean(process.env.PICTURES) && new RegExp(process.env.PICTURES).test(name);

/** Saves a picture of the page in test-results/, to be looked at. If `PICTURES` matches its name, a dark one too. */
export async function screenshot(page, name) {
  const save = (suffix) => page.screenshot({ path: `test-results/${name}${suffix}.png`, animations: 'disabled' });
  await save('');
  if (!isPictured(name)) return;
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.waitForTimeout(300);
  await save('.dark');
  await page.emulateMedia({ colorScheme: 'light' });
}
