import { AsyncLocalStorage } from 'node:async_hooks';
import { offsetOf, type OrderBy, type Paging, parseOrder } from '@foreshore/shared/schemas/common';
import type { Transaction } from './database.ts';
import { sql, type Sql } from './sql.ts';

interface PagedQuery<Field extends string> {
  /** All that follows FROM: the tables and the WHERE clause. */
  source: Sql;
  /** The same rows without the joins that only the sort needs. */
  counted?: Sql;
  /**
   * A list shorter than this is gathered and then sorted. Left to itself Postgres walks the sort's index, which takes
   * seconds in a large table when the matches all lie at its far end.
   */
  gatherBelow?: number;
  id: Sql;
  sortKeys: Record<Field, Sql>;
}

const UUID_BYTES = 16;

/** The ids of each list that is being read whole, packed, by the text of its query. */
const frozenLists = new AsyncLocalStorage<Map<string, Buffer>>();

/**
 * For reading a list page after page, as an export does. Within calls of the returned function the list's members and
 * order are fixed at the first page, so a running scan cannot shift rows between pages, and late pages cost no more.
 */
export function createFrozenList(): <T>(readPage: () => T) => T {
  const lists = new Map<string, Buffer>();
  return (readPage) => frozenLists.run(lists, readPage);
}

async function frozenPage(
  db: Transaction,
  lists: Map<string, Buffer>,
  query: Sql,
  wanted: Paging,
): Promise<{ ids: string[]; total: number }> {
  let packed = lists.get(query.text);
  if (!packed) {
    const [row] = await db.$queryRaw<{ ids: string | null }[]>(query);
    packed = Buffer.from(row?.ids ?? '', 'base64');
    lists.set(query.text, packed);
  }
  const hex = packed.toString('hex', offsetOf(wanted) * UUID_BYTES, (offsetOf(wanted) + wanted.size) * UUID_BYTES);
  const ids = Array.from(hex.matchAll(/(.{8})(.{4})(.{4})(.{4})(.{12})/g), (parts) => parts.slice(1).join('-'));
  return { ids, total: packed.length / UUID_BYTES };
}

/** The ids on one page and the count of all, so that only the rows shown are loaded. Ties are broken by id. */
export async function pageOfIds<Field extends string>(
  db: Transaction,
  { source, counted = source, gatherBelow = 0, id, sortKeys }: PagedQuery<Field>,
  wanted: Paging & { orderBy: OrderBy<NoInfer<Field>> },
): Promise<{ ids: string[]; total: number }> {
  const { field, direction } = parseOrder<Field>(wanted.orderBy);
  const orderFrom = (end: 'first' | 'last', [key, tie] = [sortKeys[field], id]): Sql => {
    const way = (direction === 'asc') === (end === 'first') ? sql`ASC` : sql`DESC`;
    return sql`ORDER BY ${key} ${way}, ${tie} ${way}`;
  };
  const lists = frozenLists.getStore();
  if (lists) {
    const packed = sql`SELECT encode(string_agg(uuid_send(${id}), '' ${orderFrom('first')}), 'base64') AS ids FROM ${source}`;
    return frozenPage(db, lists, packed, wanted);
  }

  const [{ total } = { total: 0 }] = await db.$queryRaw<
    { total: number }[]
  >`SELECT count(*)::int AS total FROM ${counted}`;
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
