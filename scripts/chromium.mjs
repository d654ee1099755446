import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fail, tool } from './prepare.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'];
const MAC_APPS = ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

/** @returns {Promise<string | undefined>} */
export async function findChromium() {
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)));
  const { chromium } = await import('playwright-core');
  return [process.env.CHROMIUM_PATH ?? '', ...onPath, ...MAC_APPS, chromium.executablePath()].find((path) =>
    existsSync(path),
  );
}

/** The path of a Chromium, which is installed if there is none: from the system's packages for root, else by Playwright. */
export async function ensureChromium() {
  const apt = [
    'sh',
    '-c',
    'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium',
  ];
  const installers = [
    ...(process.getuid?.() === 0 ? [apt] : []),
    [tool('playwright-core'), 'install', '--no-shell', 'chromium'],
  ];

  let found = await findChromium();
  for (const [command = '', ...args] of installers) {
    if (found) break;
    console.error('Installing Chromium…');
    spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'] });
    found = await findChromium();
  }
  return found ?? fail('The tests need Chromium. Set CHROMIUM_PATH, or run: sudo apt-get install chromium');
}
