import { ensureChromium } from './chromium.mjs';
import { prepare, run, tool } from './prepare.mjs';

prepare('build');
const env = { CHROMIUM_PATH: await ensureChromium() };
run(tool('vitest'), ['run', '--project=unit', '--project=product', ...process.argv.slice(2)], { env });
