import { spawnSync } from 'node:child_process';
import { migrate } from '@foreshore/db';
import { startScratchPostgres } from '@foreshore/db/local';
import { createDatabase, TEMPLATE } from './databases.ts';

async function startPostgres() {
  if (spawnSync('docker', ['info'], { timeout: 5000 }).status !== 0) return startScratchPostgres();
  const { PostgreSqlContainer } = await import('@testcontainers/postgresql');
  const container = await new PostgreSqlContainer('postgres:17')
    .withCommand(['-c', 'fsync=off', '-c', 'max_connections=300'])
    .start();
  return { url: container.getConnectionUri(), stop: () => container.stop() };
}

/** One server for the whole run: a container where there is a Docker engine, and a private cluster elsewhere. */
export default async function setup(project) {
  const postgres = await startPostgres();
  await migrate((await createDatabase(postgres.url, { name: TEMPLATE, template: 'template1' })).url);
  project.provide('postgresUrl', postgres.url);
  return () => postgres.stop();
}
