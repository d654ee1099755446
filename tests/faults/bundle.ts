import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

/** Bundles the process that these tests start so often, as the product's own command is bundled. */
export default async function setup(project) {
  const cache = resolve('node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const outdir = mkdtempSync(join(cache, 'faults-'));
  const onlyWorkspaces = ({ path }) => (path.startsWith('@foreshore/') ? undefined : { path, external: true });
  await build({
    entryPoints: ['tests/faults/process.ts'],
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    plugins: [{ name: 'only-workspaces', setup: (bundler) => bundler.onResolve({ filter: /^[^./]/ }, onlyWorkspaces) }],
  });
  project.provide('processFile', join(outdir, 'process.mjs'));
  return () => rmSync(outdir, { recursive: true, force: true });
}
