import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '@foreshore/shared/errors';
import { fromNow, seconds } from '@foreshore/shared/time';
import pg from 'pg';
import { holdMigrations } from '../migrate.ts';
import { inTransaction, tablesOf } from './catalog.ts';

const HOLDS_TEXT = /^(text|character varying|json)/;

/** A connection that has just been closed is listed for a moment longer. */
const LINGER = seconds(2);

export async function refuseIfInUse(client: pg.Client): Promise<void> {
  for (const deadline = fromNow(LINGER); new Date() < deadline; await sleep(100)) {
    const { rowCount } = await client.query(`
      SELECT FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()`);
    if (rowCount === 0) return;
  }
  throw new SetupError('The database is in use. Stop Foreshore and all its workers first.');
}

/**
 * Replaces each match of `pattern` in every column that can hold text, in one transaction. `pattern` is global, and must
 * mean the same to Postgres. `replace` is told the column, as `table.column`.
 */
export async function rewriteMatches(
  client: pg.Client,
  pattern: RegExp,
  replace: (match: string, column: string) => string,
): Promise<void> {
  await holdMigrations(client);
  await inTransaction(client, '', async () => {
    for (const { name, columns } of await tablesOf(client)) {
      for (const column of columns.filter(({ type }) => HOLDS_TEXT.test(type))) {
        const [table, field] = [name, column.name].map(pg.escapeIdentifier);
        const { rows } = await client.query<{ tableoid: number; ctid: string; text: string }>(
          `SELECT tableoid, ctid, ${field}::text AS text FROM ${table} WHERE ${field}::text ~ $1 FOR UPDATE`,
          [pattern.source],
        );
        for (const { tableoid, ctid, text } of rows) {
          const replaced = text.replaceAll(pattern, (match) => replace(match, `${name}.${column.name}`));
          if (replaced === text) continue;
          await client.query(
            `UPDATE ${table} SET ${field} = $1::text::${column.type} WHERE tableoid = $2 AND ctid = $3`,
            [replaced, tableoid, ctid],
          );
        }
      }
    }
  });
}
