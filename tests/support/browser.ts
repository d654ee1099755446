import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { findChromium } from '../../scripts/chromium.mjs';
import { PASSWORD } from './client.ts';
import { test as base } from './fixtures.ts';

export { expect };

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** `page` is a Chromium tab on the built console, and `signedInPage` one where `tenant` has logged in. A script error fails the test. */
export const test = base.extend({
  async page({ product }, provide) {
    const browser = await chromium.launch({
      executablePath: await findChromium(),
      args: [...QUIET, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
    const page = await browser.newPage({ baseURL: product.url, viewport: { width: 1366, height: 768 } });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.setDefaultTimeout(60_000);
    await provide(page);
    await browser.close();
    expect(errors).toEqual([]);
  },

  async signedInPage({ page, tenant }, provide) {
    await page.request.post('/api/auth/login', { data: { email: tenant.account.email, password: PASSWORD } });
    await provide(page);
  },
});

/** Saves a picture of the page in test-results/, to be looked at. */
export const screenshot = (page, name) => page.screenshot({ path: `test-results/${name}.png`, animations: 'disabled' });
