import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const api = process.env.FORESHORE_API ?? 'http://127.0.0.1:3000';

export default defineConfig({
  plugins: [react()],
  // `/assets` is a page of the console, and the content security policy allows no font in a data URL.
  build: {
    assetsDir: 'static',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
    // Lets the login page leave out what it only shares a module with: the suffix list, abilities and other fields.
    rolldownOptions: {
      treeshake: {
        moduleSideEffects: [
          { test: /node_modules[\\/]tldts|(suffixes|abilities)\.ts$|src[\\/]ui[\\/]/, sideEffects: false },
        ],
      },
    },
  },
  worker: { format: 'es' },
  server: { proxy: { '/trpc': api, '/api': api } },
});
