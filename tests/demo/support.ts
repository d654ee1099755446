import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDemo } from '@foreshore/demo';
import { test as base, inject } from 'vitest';
import { findChromium } from '../../scripts/chromium.mjs';
import { withBrowser } from '../support/browser.ts';
import { client } from '../support/client.ts';
import { createDatabase } from '../support/databases.ts';

export { expect } from 'vitest';

/**
 * `demo` is the whole demo, seeded, with `visitor` and `owner` as clients of the read-only and the full account.
 * It takes a full scan to make, so the tests of a file share one.
 */
export const test = base.extend({
  ...withBrowser,
  demo: [
    // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern
    async ({}, provide) => {
      const database = await createDatabase(inject('postgresUrl'));
      const dataDir = mkdtempSync(join(tmpdir(), 'foreshore-test-'));
      const settings = {
        PORT: '0',
        API_RATE_LIMIT: '1000000',
        CHROMIUM_PATH: await findChromium(),
        CHROMIUM_SANDBOX: 'false',
      };
      const demo = await startDemo({ databaseUrl: database.url, dataDir, settings });
      try {
        await demo.ready;
        const guest = client(demo.url);
        const login = await guest.post('/auth/login', demo.credentials);
        const full = await guest.post('/auth/full-account', { token: demo.fullAccountToken });
        const [visitor, owner] = [login, full].map(({ auth_token }) => client(demo.url, auth_token));
        await provide({ ...demo, guest, login, visitor, owner });
      } finally {
        await demo.stop();
        await database.drop();
        rmSync(dataDir, { recursive: true, force: true });
      }
    },
    { scope: 'file' },
  ],
});
