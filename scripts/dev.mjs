import { prepare } from './prepare.mjs';

prepare('generate');

const { tsImport } = await import('tsx/esm/api');
await tsImport('./dev-servers.ts', import.meta.url);
