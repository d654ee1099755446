import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { findChromium } from '../../scripts/chromium.mjs';
import { PASSWORD } from './client.ts';
import { test as base } from './fixtures.ts';

export { expect };

/** Debian's Chromium without its windows and toolbars, which opens a page in half the time. */
const HEADLESS_SHELL = '/usr/bin/chromium-headless-shell';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** For `test.extend`. The tests of a process share one Chromium, which is slow to start. */
export const withBrowser = {
  browser: [
    // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern
    async ({}, provide) => {
      const browser = await chromium.launch({
        executablePath: existsSync(HEADLESS_SHELL) ? HEADLESS_SHELL : await findChromium(),
        args: [...QUIET, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
      });
      await provide(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
};

/** Gives `work` a tab on the console at `baseURL`, with cookies and storage of its own. A script error fails the test. */
export async function openPage(browser, baseURL, work) {
  const page = await browser.newPage({ baseURL, viewport: { width: 1366, height: 768 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(60_000);
  await work(page).finally(() => page.context().close());
  expect(errors).toEqual([]);
}

/** `page` is a tab on the built console, and `signedInPage` one where `tenant` has logged in. */
export const test = base.extend({
  ...withBrowser,
  page: ({ browser, product }, provide) => openPage(browser, product.url, provide),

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
