import { offsetOf, type OrderBy, type Paging, parseOrder } from '@foreshore/shared/schemas/common';
import type { Transaction } from './database.ts';
import { frozenPage } from './frozen-list.ts';
import { Prisma } from './generated/client.ts';
import { sql, type Sql } from './sql.ts';

/**
 * A list shorter than this is gathered and then sorted. Left to itself Postgres walks the sort's index, which takes
 * seconds in a large table when the matches all lie at its far end.
 */
const SHORT = 20_000;

/** Rows that are alike in the first sort key. */
export interface ListPart {
  source: Sql;
  total: number;
}

interface PagedQuery<Field extends string> {
  /** All that follows FROM: the tables and the WHERE clause. */
  source: Sql;
  /** A quicker query for their number, as `total`. */
  count?: Sql;
  id: Sql;
  sortKeys: Record<Field, Sql | Sql[]>;
  /** Its filter is slow and keeps few rows as a rule, so one pass tries for both the count and the page. */
  isLikelyShort?: boolean;
  /** Its filter costs more than sorting all that it may keep, so one pass gives both, however long the list is. */
  isReadOnce?: boolean;
  /** For a first sort key that has few values and no index: a part for each, in ascending order. Only those on the page are read. */
  parts?: () => Promise<ListPart[]>;
  /** One index holds the order and all that the filter reads, so walking it beats sorting however far the page is. */
  isWalked?: boolean;
  /** The rows that sort highest, from where an index has them in order. */
  highest?: { source: Sql; keys: Sql[] };
}

/** A list in order. The last key is the id. */
interface Sorted {
  source: Sql;
  keys: Sql[];
  isAscending: boolean;
  isWalked?: boolean;
}

interface Span {
  offset: number;
  size: number;
}

interface IdPage {
  ids: string[];
  total: number;
}

const orderBy = (keys: Sql[], isAscending: boolean): Sql =>
  sql`ORDER BY ${Prisma.join(keys.map((key) => sql`${key} ${isAscending ? sql`ASC` : sql`DESC`}`))}`;

const namesOf = (keys: Sql[]): Sql[] =>
  keys.map((_, index) => Prisma.raw(index === keys.length - 1 ? 'id' : `key_${index}`));

const listOf = ({ source, keys }: Sorted, isGathered: boolean): Sql => sql`
  list (${Prisma.join(namesOf(keys))}) AS ${isGathered ? sql`MATERIALIZED` : sql`NOT MATERIALIZED`} (
    SELECT ${Prisma.join(keys)} FROM ${source})`;

/** Postgres expects to read little of a list when it cannot see the offset, and so keeps to the index. */
const spanOf = ({ keys, isAscending, isWalked }: Sorted, { offset, size }: Span): Sql => sql`
  ${orderBy(namesOf(keys), isAscending)} LIMIT ${size} OFFSET ${isWalked ? sql`(SELECT ${offset}::bigint)` : offset}`;

async function idsIn(db: Transaction, list: Sorted, span: Span, isGathered: boolean): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    WITH ${listOf(list, isGathered)} SELECT id FROM list ${spanOf(list, span)}`;
  return rows.map(({ id }) => id);
}

/** Undefined if the list turns out to have `longest` rows or more. Postgres reads no more of a gathered list than is asked of it. */
async function pageIfShort(db: Transaction, list: Sorted, span: Span, longest: number): Promise<IdPage | undefined> {
  const [page] = await db.$queryRaw<IdPage[]>`
    WITH ${listOf(list, true)}
    SELECT count(*)::int AS total, ARRAY(SELECT id::text FROM (SELECT id FROM list ${spanOf(list, span)}) page) AS ids
    FROM (SELECT FROM list LIMIT ${longest}) few HAVING count(*) < ${longest}`;
  return page;
}

/** Skipping rows costs as much as reading them, so a late span is read from the other end. */
async function fromNearerEnd(
  db: Transaction,
  list: Sorted & Pick<PagedQuery<string>, 'highest'>,
  total: number,
  wanted: Span,
): Promise<string[]> {
  const size = Math.min(wanted.size, total - wanted.offset);
  if (size <= 0) return [];
  const after = total - wanted.offset - size;
  const isLate = after < wanted.offset;
  const turned = { ...list, isAscending: list.isAscending !== isLate };
  const span = { offset: isLate ? after : wanted.offset, size };

  const highest = !turned.isAscending && total >= SHORT && list.highest;
  let ids = highest ? await idsIn(db, { ...turned, ...highest }, span, false) : [];
  if (ids.length < size) ids = await idsIn(db, turned, span, total < SHORT);
  return isLate ? ids.toReversed() : ids;
}

async function pageOfParts(db: Transaction, list: Sorted, parts: ListPart[], { offset, size }: Span): Promise<IdPage> {
  const ids: string[] = [];
  let passed = 0;
  for (const { source, total } of list.isAscending ? parts : parts.toReversed()) {
    const rest = { offset: Math.max(0, offset - passed), size: size - ids.length };
    ids.push(...(await fromNearerEnd(db, { ...list, source, keys: list.keys.slice(1) }, total, rest)));
    passed += total;
  }
  return { ids, total: passed };
}

/** The ids on one page and the count of all, so that only the rows shown are loaded. Ties are broken by id. */
export async function pageOfIds<Field extends string>(
  db: Transaction,
  query: PagedQuery<Field>,
  wanted: Paging & { orderBy: OrderBy<NoInfer<Field>> },
): Promise<IdPage> {
  const { source, id, isWalked, count = sql`SELECT count(*)::int AS total FROM ${source}` } = query;
  const { field, direction } = parseOrder<Field>(wanted.orderBy);
  const given: Sql | Sql[] = query.sortKeys[field];
  const list = { source, keys: [given, id].flat(), isAscending: direction === 'asc', isWalked };
  const span = { offset: offsetOf(wanted), size: wanted.size };
  const longest = query.isReadOnce ? Number.MAX_SAFE_INTEGER : SHORT;

  const page =
    (await frozenPage(db, sql`SELECT ${id} AS id FROM ${source} ${orderBy(list.keys, list.isAscending)}`, wanted)) ??
    (query.isLikelyShort || query.isReadOnce ? await pageIfShort(db, list, span, longest) : undefined);
  if (page) return page;
  if (query.parts) return pageOfParts(db, list, await query.parts(), span);

  const [{ total } = { total: 0 }] = await db.$queryRaw<{ total: number }[]>(count);
  const highest = query.highest && { ...query.highest, keys: [...query.highest.keys, id] };
  return { ids: await fromNearerEnd(db, { ...list, highest }, total, span), total };
}
