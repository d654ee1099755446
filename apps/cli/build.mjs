import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { BUNDLED, isBundled } from '../../scripts/runtime-dependencies.mjs';

/** @type {import('esbuild').Plugin} */
const onlyWorkspaces = {
  name: 'only-workspaces',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path }) => (isBundled(path) ? undefined : { path, external: true }));
  },
};

// Chunks are named by their content, so those of earlier builds would pile up.
rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: { foreshore: './src/main.ts', 'scanner-thread': '../../packages/scanner/src/threads/program.ts' },
  outdir: 'dist',
  bundle: true,
  // Keeps what is imported on demand, such as the PDF library, out of start-up.
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  banner: { js: '#!/usr/bin/env node' },
  plugins: [onlyWorkspaces],
});

/** @param {string} name */
function licenceOf(name) {
  const folder = new URL(`../../node_modules/${name}/`, import.meta.url);
  const file = readdirSync(folder).find((one) => one.startsWith('LICENSE')) ?? 'LICENSE';
  return readFileSync(new URL(file, folder), 'utf8');
}
writeFileSync('dist/licenses.md', BUNDLED.map((name) => `# ${name}\n\n${licenceOf(name)}`).join('\n'));

for (const file of ['swagger-ui.css', 'swagger-ui-bundle.js', 'swagger-ui-bundle.js.LICENSE.txt', 'LICENSE', 'NOTICE'])
  cpSync(new URL(import.meta.resolve(`swagger-ui-dist/${file}`)), `dist/swagger-ui/${file}`);
