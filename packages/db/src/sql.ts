import { hostIn, inAscii } from '@foreshore/shared/values/names';
import { Prisma } from './generated/client.ts';

export type Sql = Prisma.Sql;
export const { sql } = Prisma;

/** A tenant's id or, in a query that goes through many tenants, the column that holds it. */
export type TenantKey = string | Sql;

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

/** For the asset `a`. Names are stored as ASCII, so one typed in another script is looked for in both spellings. */
export function valueLike(text: string): Sql {
  const patterns = [text, inAscii(hostIn(text))].map((spelling) => `%${likeEscaped(spelling)}%`);
  return sql`a.value ILIKE ANY(${patterns}::text[])`;
}
