import { fileURLToPath } from 'node:url';
import { prepare } from './prepare.mjs';

prepare('build');

// The command runs in this process, so signals and the exit code need no passing on.
const command = new URL('../apps/cli/dist/foreshore.js', import.meta.url);
process.argv = [process.execPath, fileURLToPath(command), 'start', ...process.argv.slice(2)];
await import(command.href);
