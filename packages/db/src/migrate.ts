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

export interface AppliedMigration {
  name: string;
  checksum: string;
}

interface Migration extends AppliedMigration {
  sql: string;
}

async function readMigrations(folder = installedPath('prisma/migrations')): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.toSorted().map(async (name) => {
      const sql = await readFile(join(folder, name, 'migration.sql'), 'utf8');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    }),
  );
}

/** Waits for a migration that is under way, and keeps others from starting until the connection ends. */
export async function holdMigrations(client: pg.Client): Promise<void> {
  await client.query('SELECT pg_advisory_lock($1)', [PRISMA_LOCK]);
}

export async function appliedMigrations(client: pg.Client): Promise<AppliedMigration[]> {
  const { rowCount: hasLedger } = await client.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  if (!hasLedger) return [];
  const { rows } = await client.query<AppliedMigration>(
    'SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY 1',
  );
  return rows;
}

const has = (migrations: AppliedMigration[], { name }: AppliedMigration): boolean =>
  migrations.some((migration) => migration.name === name);

function pendingAfter(applied: AppliedMigration[], migrations: Migration[], what = 'database'): Migration[] {
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) throw new SetupError(`The ${what} is from a newer Foreshore (it has migration ${name}). Upgrade.`);
    if (known.checksum !== checksum) throw new SetupError(`Migration ${name} has changed since it was applied.`);
  }
  return migrations.filter((migration) => !has(applied, migration));
}

const namesOf = (migrations: AppliedMigration[]): string[] => migrations.map(({ name }) => name);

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

async function applyPending(client: pg.Client, migrations: Migration[]): Promise<string[]> {
  await holdMigrations(client);
  await client.query(CREATE_LEDGER);
  const pending = pendingAfter(await appliedMigrations(client), migrations);
  for (const migration of pending) await apply(client, migration);
  return namesOf(pending);
}

/** Applies the migrations that the database lacks, each in one transaction, and returns their names. */
export async function migrate(url: string, folder?: string): Promise<string[]> {
  const migrations = await readMigrations(folder);
  return withClient(url, async (client) => {
    const names = await applyPending(client, migrations);
    await migrateQueues(client);
    return names;
  });
}

/** Gives a database the schema of a backup. */
export async function migrateTo(url: string, wanted: AppliedMigration[]): Promise<void> {
  const migrations = await readMigrations();
  const later = pendingAfter(wanted, migrations, 'backup');
  await withClient(url, async (client) => {
    if ((await appliedMigrations(client)).some((migration) => !has(wanted, migration)))
      throw new SetupError('The database is newer than the backup. Restore into a new DATA_DIR, or an empty database.');
    await applyPending(
      client,
      migrations.filter((migration) => !has(later, migration)),
    );
  });
}

/** Changes nothing. Throws if this program cannot use the database. */
export async function migrationState(url: string): Promise<{ applied: string[]; pending: string[] }> {
  const applied = await withClient(url, appliedMigrations);
  return { applied: namesOf(applied), pending: namesOf(pendingAfter(applied, await readMigrations())) };
}
