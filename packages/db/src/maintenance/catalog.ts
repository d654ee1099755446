import type pg from 'pg';

export interface Table {
  name: string;
  /** Those that hold data of their own, so not the generated ones. */
  columns: { name: string; type: string }[];
}

/** The product's tables. The queues' are in a schema of their own, and the ledger of migrations is not data. */
export async function tablesOf(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
      AND relname <> '_prisma_migrations' AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`);
  return rows;
}

/** A time limit that the administrator has set for queries is not meant for work on whole tables. */
export async function inTransaction<T>(client: pg.Client, mode: string, work: () => Promise<T>): Promise<T> {
  await client.query(`BEGIN ${mode}`);
  await client.query('SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0');
  // Off makes a query fail where it would otherwise skip rows in silence.
  await client.query('SET LOCAL row_security = off');
  const result = await work();
  await client.query('COMMIT');
  return result;
}
