import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Files share a process, so the product's modules load once for each worker. Tests keep their state in fixtures.
const shared = {
  isolate: false,
  experimental: { fsModuleCache: true },
  setupFiles: ['tests/support/seed.ts'],
  testTimeout: 240_000,
  hookTimeout: 120_000,
};

const onProduct = {
  ...shared,
  setupFiles: [...shared.setupFiles, 'tests/support/quick-hashing.mjs'],
  globalSetup: ['tests/support/postgres.ts'],
  expect: { poll: { timeout: 60_000, interval: 80 } },
};

/** The tours of the console and the demo, and a scan of the demo's whole world. They are too slow for `npm test`. */
const TOURS = ['tests/browser/!(main-job).test.ts', 'tests/demo/*.test.ts', 'tests/release/rescan.test.ts'];

export default defineConfig({
  test: {
    // One more than there are cores, since some tests wait. Postgres has connections for six.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    projects: [
      { test: { ...shared, name: 'unit', include: ['{apps,packages}/*/src/**/*.test.{ts,tsx}'] } },
      {
        test: {
          ...onProduct,
          name: 'product',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/samples/**', 'tests/faults/**', 'tests/programs/**', ...TOURS],
        },
      },
      { test: { ...onProduct, name: 'console', include: TOURS } },
      { test: { ...onProduct, name: 'programs', include: ['tests/programs/**/*.test.ts'] } },
      {
        test: {
          ...shared,
          name: 'faults',
          include: ['tests/faults/*.test.ts'],
          globalSetup: ['tests/faults/bundle.ts'],
          testTimeout: 480_000,
          hookTimeout: 600_000,
          expect: { poll: { timeout: 180_000, interval: 250 } },
        },
      },
      {
        test: {
          ...shared,
          name: 'samples',
          include: ['tests/samples/**/*.test.ts'],
          globalSetup: ['tests/support/postgres.ts'],
        },
      },
    ],
  },
});
