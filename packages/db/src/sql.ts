import type { TenantDb } from './database.ts';
import { Prisma } from './generated/client.ts';

export type Sql = Prisma.Sql;
export const { sql } = Prisma;

/** Joins the conditions that are present. */
export function and(...conditions: (Sql | false | undefined | null | '')[]): Sql {
  const present = conditions.filter((condition) => condition instanceof Prisma.Sql);
  return present.length > 0 ? sql`(${Prisma.join(present, ') AND (')})` : sql`true`;
}

export const json = (value: unknown): Sql => sql`${JSON.stringify(value)}::jsonb`;

/**
 * Many rows as one parameter, for bulk writes: `FROM ${rowsOf(links, { toId: 'uuid' })}` gives a table `given` with
 * those columns. Column names and types come from the code, never from input.
 */
export function rowsOf<Row extends object>(rows: readonly Row[], columns: { [Key in keyof Row]?: string }): Sql {
  const names = Object.keys(columns) as (keyof Row & string)[];
  const values = rows.map((row) => Object.fromEntries(names.map((name) => [name, row[name]])));
  const declaration = names.map((name) => `"${name}" ${columns[name]}`).join(', ');
  return sql`jsonb_to_recordset(${json(values)}) AS given(${Prisma.raw(declaration)})`;
}

/** Makes a user's text match itself in a LIKE pattern. */
export const likeEscaped = (text: string): string => text.replaceAll(/[\\%_]/g, '\\$&');

/**
 * Postgres expects one row of a tenant that its statistics have not seen yet. Any index that begins with the tenant then
 * seems as good as the right one, and each lookup may read all the tenant's rows. A generic plan is for an average tenant.
 */
const GENERIC_PLANS = sql`set_config('plan_cache_mode', 'force_generic_plan', true)`;

/** For the rest of a transaction that looks up many rows by key. `lockInventory` does this too. */
export async function planForAnyTenant(db: TenantDb): Promise<void> {
  await db.$executeRaw`SELECT ${GENERIC_PLANS}`;
}

/**
 * Takes the tenant's turn to change assets, links, tasks, scans or issues, until the transaction ends. One writer at a
 * time means that no two can deadlock, or each miss what the other is about to add.
 */
export async function lockInventory(db: TenantDb): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${db.tenantId}, 0)), ${GENERIC_PLANS}`;
}
