import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startApi } from '@foreshore/api';
import { openRuntime, readSettings } from '@foreshore/runtime';
import { inject } from 'vitest';
import { createDatabase, runSql } from '../support/databases.ts';
import { test as base } from '../support/fixtures.ts';

const COMMAND = [process.execPath, 'apps/cli/dist/foreshore.js'];

/** Root may make a network namespace. Others may make one within a user namespace, where the kernel allows those. */
const UNSHARE = process.getuid?.() === 0 ? ['--net'] : ['--net', '--map-current-user', '--keep-caps'];

/** What uses the machine's real network runs only where it can be given an empty one. */
export const canSeal = spawnSync('unshare', [...UNSHARE, 'ip', 'link', 'set', 'lo', 'up']).status === 0;

function launch([program, ...args], settings) {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, ...settings } });
  const run = { child, stdout: '', stderr: '', exitCode: once(child, 'exit').then(([code]) => code) };
  child.stdout.on('data', (text) => (run.stdout += text));
  child.stderr.on('data', (text) => (run.stderr += text));
  return run;
}

/** Starts the command in a network namespace of its own. `before` is a shell command to run there first. */
export const startSealed = (args, settings, before = 'true') =>
  launch(
    ['unshare', ...UNSHARE, 'sh', '-c', `ip link set lo up && ${before} && exec "$@"`, 'sh', ...COMMAND, ...args],
    settings,
  );

export async function ended(run) {
  const [code] = await once(run.child, 'close');
  return { code, stdout: run.stdout, stderr: run.stderr };
}

/** For the commands that connect to nothing but the database. */
export function foreshore(args, settings = {}, input?) {
  const run = launch([...COMMAND, ...args], settings);
  run.child.stdin.end(input);
  return ended(run);
}

/** Every row of every table, as text. */
export async function contentsOf(url) {
  const tables = await runSql(
    url,
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'",
  );
  const rows = tables.map(
    ({ tablename }) => `SELECT '${tablename}' AS name, array(SELECT t::text FROM "${tablename}" t ORDER BY 1) AS rows`,
  );
  return Object.fromEntries((await runSql(url, rows.join(' UNION ALL '))).map((table) => [table.name, table.rows]));
}

/** Runs `work` with the URL of an API on an installation. There is no worker, so nothing changes by itself. */
export async function withApi({ DATA_DIR, DATABASE_URL }, lab, work, more = {}) {
  const settings = readSettings({ ...more, DATA_DIR, PORT: '0', LOG_LEVEL: 'error', API_RATE_LIMIT: '1000000' });
  const runtime = await openRuntime({ ...settings, DATABASE_URL }, lab.transport);
  const api = await startApi(runtime);
  try {
    return await work(`http://127.0.0.1:${api.port}`, runtime);
  } finally {
    await api.stop();
    await runtime.close();
  }
}

/** `folder` is an empty one, and `newInstallation` gives the settings of one that has never been started. */
export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern
  async folder({}, provide) {
    const folder = mkdtempSync(join(tmpdir(), 'foreshore-cli-'));
    await provide(folder);
    rmSync(folder, { recursive: true, force: true });
  },

  async newInstallation({ folder }, provide) {
    const databases: { drop(): Promise<unknown> }[] = [];
    await provide(async (template = 'template1') => {
      const database = await createDatabase(inject('postgresUrl'), { template });
      databases.push(database);
      return { DATABASE_URL: database.url, DATA_DIR: join(folder, `installation-${databases.length}`) };
    });
    for (const database of databases) await database.drop();
  },
});
