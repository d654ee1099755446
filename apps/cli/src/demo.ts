import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { migrate } from '@foreshore/db';
import { startScratchPostgres } from '@foreshore/db/local';
import { startDemo } from '@foreshore/demo';
import { withLifetime } from './lifetime.ts';

/** The rest of the environment is ignored, so that the demo never reaches an installation's database or mail server. */
const HONOURED = [
  'PORT',
  'HOST',
  'PUBLIC_URL',
  'TRUSTED_PROXIES',
  'LOG_LEVEL',
  'SCREENSHOTS',
  'CHROMIUM_PATH',
  'CHROMIUM_SANDBOX',
];

export const runDemo = (): Promise<void> =>
  withLifetime(async (lifetime) => {
    const dataDir = mkdtempSync(join(tmpdir(), 'foreshore-demo-'));
    lifetime.onStop(() => rm(dataDir, { recursive: true, force: true }));
    const postgres = await startScratchPostgres();
    lifetime.onStop(() => postgres.stop());
    await migrate(postgres.url);

    const given = Object.entries(process.env).filter(([name, value]) => value && HONOURED.includes(name));
    // The sandbox cannot start as root, and the only pages that the browser can reach are the demo's own.
    const settings = { CHROMIUM_SANDBOX: String(process.getuid?.() !== 0), ...Object.fromEntries(given) };
    const demo = await startDemo({ databaseUrl: postgres.url, dataDir, settings });
    lifetime.onStop(() => demo.stop());

    console.log(`The Foreshore demo is running at ${demo.url}`);
    console.log(`To add, verify and fix things, use the full account: ${demo.fullAccountUrl}`);
    console.log('It is scanning a made-up company on a practice network. Ctrl-C stops it and removes its data.');
    await Promise.race([demo.ready, lifetime.stopAsked]);
    if (demo.runtime.demo?.isReady) console.log('The first scan has ended, and the history is filled in.');
    await lifetime.stopAsked;
  });
