import { prepare } from './prepare.mjs';

prepare('build');

const { register } = await import('tsx/esm/api');
register();
const { exitAfter } = await import('../apps/cli/src/lifetime.ts');
const { runDemo } = await import('../apps/cli/src/demo.ts');
await exitAfter(runDemo);
