import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import copy from 'pg-copy-streams';
import { withClient } from '../connection.ts';
import { appliedMigrations, type AppliedMigration, holdMigrations } from '../migrate.ts';
import { inTransaction, tablesOf } from './catalog.ts';

export interface TableShape {
  name: string;
  columns: string[];
}

/** A database's contents, apart from its rows. The schema is whatever the migrations give. */
export interface Snapshot {
  migrations: AppliedMigration[];
  tables: TableShape[];
  /** The last value of each sequence that has been used. */
  sequences: Record<string, string>;
}

const quoted = pg.escapeIdentifier;
const columnsOf = ({ columns }: TableShape): string => columns.map(quoted).join(', ');

/**
 * Shows `work` the database as it is at one moment, while others go on writing. Rows come in the text format of COPY,
 * which every version of Postgres reads. Read one table at a time.
 */
export function withSnapshot<T>(
  url: string,
  work: (snapshot: Snapshot, rowsOf: (table: TableShape) => Readable) => Promise<T>,
): Promise<T> {
  return withClient(url, async (client) => {
    await holdMigrations(client);
    await client.query("SET datestyle = 'ISO'; SET intervalstyle = 'postgres'; SET extra_float_digits = 3");
    return inTransaction(client, 'ISOLATION LEVEL REPEATABLE READ READ ONLY', async () => {
      const migrations = await appliedMigrations(client);
      const tables = (await tablesOf(client)).map(({ name, columns }) => ({
        name,
        columns: columns.map((column) => column.name),
      }));
      // With the tables held no migration can change them, so processes that start need not wait for the copy.
      await client.query(`LOCK ${tables.map(({ name }) => quoted(name)).join(', ')} IN ACCESS SHARE MODE`);
      await client.query('SELECT pg_advisory_unlock_all()');
      const { rows } = await client.query<[string, string]>({
        text: "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = 'public' AND last_value IS NOT NULL",
        rowMode: 'array',
      });
      return work({ migrations, tables, sequences: Object.fromEntries(rows) }, (table) =>
        client.query(copy.to(`COPY (SELECT ${columnsOf(table)} FROM ${quoted(table.name)}) TO STDOUT`)),
      );
    });
  });
}

/** Tables refer to each other in circles, so the foreign keys are taken off, and checked when they are put back. */
async function withoutForeignKeys(client: pg.Client, work: () => Promise<void>): Promise<void> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND connamespace = 'public'::regnamespace AND conparentid = 0`);
  for (const { drop } of keys) await client.query(drop);
  await work();
  for (const { add } of keys) await client.query(add);
}

/**
 * Replaces the rows of a database that has had the snapshot's migrations, wholly or not at all. `beforeCommit` is for
 * what must be in place before they show.
 */
export function loadSnapshot(
  url: string,
  { tables, sequences }: Snapshot,
  rowsOf: (table: TableShape) => AsyncIterable<Buffer>,
  beforeCommit: () => Promise<void>,
): Promise<void> {
  return withClient(url, async (client) => {
    await inTransaction(client, '', async () => {
      await withoutForeignKeys(client, async () => {
        for (const table of tables) {
          const name = quoted(table.name);
          await client.query(`TRUNCATE ${name}; ALTER TABLE ${name} DISABLE TRIGGER USER`);
          await pipeline(rowsOf(table), client.query(copy.from(`COPY ${name} (${columnsOf(table)}) FROM STDIN`)));
          await client.query(`ALTER TABLE ${name} ENABLE TRIGGER USER; ANALYZE ${name}`);
        }
      });
      for (const [name, value] of Object.entries(sequences))
        await client.query('SELECT setval($1, $2)', [quoted(name), value]);
      await beforeCommit();
    });
  });
}
