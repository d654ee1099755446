import { offsetOf, type OrderBy, type Paging, parseOrder } from '@foreshore/shared/schemas/common';
import type { Transaction } from './database.ts';
import { frozenPage } from './frozen-list.ts';
import { sql, type Sql } from './sql.ts';

interface PagedQuery<Field extends string> {
  /** All that follows FROM: the tables and the WHERE clause. */
  source: Sql;
  /** A quicker query for their number, as `total`. */
  count?: Sql;
  /**
   * A list shorter than this is gathered and then sorted. Left to itself Postgres walks the sort's index, which takes
   * seconds in a large table when the matches all lie at its far end.
   */
  gatherBelow?: number;
  id: Sql;
  sortKeys: Record<Field, Sql>;
}

/** The ids on one page and the count of all, so that only the rows shown are loaded. Ties are broken by id. */
export async function pageOfIds<Field extends string>(
  db: Transaction,
  {
    source,
    count = sql`SELECT count(*)::int AS total FROM ${source}`,
    gatherBelow = 0,
    id,
    sortKeys,
  }: PagedQuery<Field>,
  wanted: Paging & { orderBy: OrderBy<NoInfer<Field>> },
): Promise<{ ids: string[]; total: number }> {
  const { field, direction } = parseOrder<Field>(wanted.orderBy);
  const orderFrom = (end: 'first' | 'last', [key, tie] = [sortKeys[field], id]): Sql => {
    const way = (direction === 'asc') === (end === 'first') ? sql`ASC` : sql`DESC`;
    return sql`ORDER BY ${key} ${way}, ${tie} ${way}`;
  };
  const frozen = await frozenPage(db, sql`SELECT ${id} AS id FROM ${source} ${orderFrom('first')}`, wanted);
  if (frozen) return frozen;

  const [{ total } = { total: 0 }] = await db.$queryRaw<{ total: number }[]>(count);
  const before = offsetOf(wanted);
  const size = Math.min(wanted.size, total - before);
  if (size <= 0) return { ids: [], total };

  // Skipping rows costs as much as reading them, so a late page is read from the other end.
  const after = total - before - size;
  const isLate = after < before;
  const gathering = total < gatherBelow ? sql`MATERIALIZED` : sql`NOT MATERIALIZED`;
  const rows = await db.$queryRaw<{ id: string }[]>`
    WITH list AS ${gathering} (SELECT ${id} AS id, ${sortKeys[field]} AS key FROM ${source})
    SELECT id FROM list ${orderFrom(isLate ? 'last' : 'first', [sql`key`, sql`id`])} LIMIT ${size} OFFSET ${isLate ? after : before}`;
  const ids = rows.map((row) => row.id);
  return { ids: isLate ? ids.toReversed() : ids, total };
}
