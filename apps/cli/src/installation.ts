import { join } from 'node:path';
import { openRuntime, readSettings, type Runtime, type Settings } from '@foreshore/core/runtime';
import { migrate } from '@foreshore/db';
import { runningLocalPostgres, startLocalPostgres } from '@foreshore/db/local';
import { systemTransport } from '@foreshore/network';
import { SetupError } from '@foreshore/shared/errors';
import type { Lifetime } from './lifetime.ts';

/** The settings with a database that is up to date: the operator's, or else the private one, which is started. */
export async function prepareDatabase(
  lifetime: Lifetime,
  settings = readSettings(process.env),
): Promise<Settings & { DATABASE_URL: string }> {
  let url = settings.DATABASE_URL;
  if (!url) {
    const postgres = await startLocalPostgres(join(settings.DATA_DIR, 'postgres'));
    lifetime.onStop(() => postgres.stop());
    url = postgres.url;
  }
  await migrate(url);
  return { ...settings, DATABASE_URL: url };
}

export async function openInstallation(lifetime: Lifetime, settings?: Settings): Promise<Runtime> {
  const runtime = await openRuntime(await prepareDatabase(lifetime, settings), systemTransport());
  lifetime.onStop(() => runtime.close());
  return runtime;
}

/** For a short command, which may run beside `foreshore start` and then shares its private database. */
export function joinInstallation(lifetime: Lifetime): Promise<Runtime> {
  const settings = readSettings(process.env);
  const url = settings.DATABASE_URL ?? runningLocalPostgres(join(settings.DATA_DIR, 'postgres'));
  return openInstallation(lifetime, { ...settings, DATABASE_URL: url });
}

/** The private database belongs to one process, so roles that run apart need one that they can share. */
export function requireSharedDatabase(role: string): void {
  if (!process.env.DATABASE_URL)
    throw new SetupError(`"foreshore ${role}" needs DATABASE_URL. Use "foreshore start" to run without one.`);
}
