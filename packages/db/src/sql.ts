import { hostIn } from '@foreshore/shared/values/names';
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

/** A name as people write it. Names are stored in punycode, and few need the slow decoding. */
export const inUnicode = (name: Sql): Sql =>
  sql`CASE WHEN strpos(${name}, 'xn--') > 0 THEN name_in_unicode(${name}) ELSE ${name} END`;

/** For the asset `a`. A pasted URL stands for its host. */
export function valueLike(text: string): Sql {
  const patterns = [text, text.toLowerCase(), hostIn(text)].map((spelling) => `%${likeEscaped(spelling)}%`);
  const isLike = (value: Sql): Sql => sql`${value} ILIKE ANY(${[...new Set(patterns)]}::text[])`;
  const stored = sql`a.value`;
  return /\P{ASCII}/u.test(text) ? sql`(${isLike(stored)} OR ${isLike(inUnicode(stored))})` : isLike(stored);
}
