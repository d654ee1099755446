import { randomUUID } from 'node:crypto';
import pg from 'pg';

export const TEMPLATE = 'migrated';

export async function runSql(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export async function createDatabase(
  serverUrl,
  { name = `test_${randomUUID().replaceAll('-', '')}`, template = TEMPLATE } = {},
) {
  await runSql(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return {
    url: new URL(`/${name}`, serverUrl).href,
    drop: () => runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}
