import { fileURLToPath } from 'node:url';
import { prepare } from './prepare.mjs';

prepare('build');

// npm runs scripts in the project's root, but a path in an argument is meant from where it was typed.
process.chdir(process.env.INIT_CWD ?? '.');

// The command runs in this process, so signals and the exit code need no passing on.
const command = new URL('../apps/cli/dist/foreshore.js', import.meta.url);
process.argv = [process.execPath, fileURLToPath(command), ...process.argv.slice(2)];
await import(command.href);
