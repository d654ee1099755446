import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, SetupError } from '@foreshore/shared/errors';
import { runMigrations as migrateQueues } from 'bullmq';
import type pg from 'pg';
import { withClient } from './connection.ts';
import { installedPath } from './installation.ts';

/** The lock and the ledger are Prisma's own, so its tools accept a database that was migrated here. */
const PRISMA_LOCK = 72_707_369;
const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

async function readMigrations(folder: string): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.toSorted().map(async (name) => {
      const sql = await readFile(join(folder, name, 'migration.sql'), 'utf8');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    }),
  );
}

async function pendingAmong(client: pg.Client, migrations: Migration[]): Promise<Migration[]> {
  const { rows: applied } = await client.query<Omit<Migration, 'sql'>>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) throw new SetupError(`The database is from a newer Foreshore (it has migration ${name}). Upgrade.`);
    if (known.checksum !== checksum) throw new SetupError(`Migration ${name} has changed since it was applied.`);
  }
  return migrations.filter(({ name }) => !applied.some((row) => row.name === name));
}

async function apply(client: pg.Client, { name, sql, checksum }: Migration): Promise<void> {
  try {
    await client.query('BEGIN');
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
    await client.query('COMMIT');
  } catch (error) {
    throw new SetupError(`Migration ${name} failed and was rolled back: ${messageOf(error)}`);
  }
}

/** Applies the migrations that the database lacks, each in one transaction, and returns their names. */
export async function migrate(url: string, folder = installedPath('prisma/migrations')): Promise<string[]> {
  const migrations = await readMigrations(folder);
  return withClient(url, async (client) => {
    await client.query('SELECT pg_advisory_lock($1)', [PRISMA_LOCK]);
    await client.query(CREATE_LEDGER);
    const pending = await pendingAmong(client, migrations);
    for (const migration of pending) await apply(client, migration);
    await migrateQueues(client);
    return pending.map(({ name }) => name);
  });
}
