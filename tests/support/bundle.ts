import { fork } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

const onlyWorkspaces = ({ path }) => (path.startsWith('@foreshore/') ? undefined : { path, external: true });

/** Bundles a program as the product's own command is bundled. It then starts several times sooner than through tsx. */
export async function bundle(program) {
  const cache = resolve('node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const outdir = mkdtempSync(join(cache, 'program-'));
  await build({
    entryPoints: { program },
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    plugins: [{ name: 'only-workspaces', setup: (bundler) => bundler.onResolve({ filter: /^[^./]/ }, onlyWorkspaces) }],
  });
  return { file: join(outdir, 'program.mjs'), remove: () => rmSync(outdir, { recursive: true, force: true }) };
}

/** Runs a TypeScript program in a process of its own, with one argument as JSON. */
export async function forkProgram(program, argument) {
  const { file, remove } = await bundle(program);
  return fork(file, [JSON.stringify(argument)], { execArgv: [] }).once('exit', remove);
}
