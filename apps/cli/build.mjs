import { build } from 'esbuild';

/** @type {import('esbuild').Plugin} */
const onlyWorkspaces = {
  name: 'only-workspaces',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path }) =>
      path.startsWith('@foreshore/') ? undefined : { path, external: true },
    );
  },
};

await build({
  entryPoints: { foreshore: './src/main.ts' },
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  banner: { js: '#!/usr/bin/env node' },
  plugins: [onlyWorkspaces],
});
