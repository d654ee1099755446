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
  // Keeps what is imported on demand, such as the PDF library, out of start-up.
  splitting: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  banner: { js: '#!/usr/bin/env node' },
  plugins: [onlyWorkspaces],
});
