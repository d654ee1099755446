import { messageOf, SetupError } from '@foreshore/shared/errors';
import { minutes, seconds } from '@foreshore/shared/time';
import pg from 'pg';

const CONNECT_TIMEOUT = seconds(30);

/** A new connection is slow at first, while Postgres reads the catalogue and compiles the triggers for it. */
const IDLE_LIFE = minutes(5);

/** `settings` are Postgres parameters that every connection starts with. */
export function openPool(url: string, max: number, settings: Record<string, string>): pg.Pool {
  const options = Object.entries({ timezone: 'UTC', jit: 'off', ...settings })
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' ');
  const pool = new pg.Pool({
    connectionString: url,
    max,
    options,
    connectionTimeoutMillis: CONNECT_TIMEOUT,
    idleTimeoutMillis: IDLE_LIFE,
  });
  // A connection that breaks is dropped and replaced, and the query that was using it gets the error.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

/** Runs set-up work on a connection of its own. */
export async function withClient<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: seconds(10) });
  client.on('error', () => {});
  await client.connect().catch((error: unknown) => {
    throw new SetupError(`Cannot reach the database at ${client.host}:${client.port}: ${messageOf(error)}`);
  });
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}
