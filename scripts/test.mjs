import { ensureChromium } from './chromium.mjs';
import { prepare, run, tool } from './prepare.mjs';

prepare('build');
const env = { CHROMIUM_PATH: await ensureChromium() };
const args = process.argv.slice(2);
const projects = args.some((arg) => arg.startsWith('--project')) ? [] : ['--project=unit', '--project=product'];
run(tool('vitest'), ['run', ...projects, ...args], { env });
