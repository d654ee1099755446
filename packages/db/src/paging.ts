import { offsetOf, type OrderBy, type Paging, parseOrder } from '@foreshore/shared/schemas/common';
import type { TenantDb } from './database.ts';
import { sql, type Sql } from './sql.ts';

interface PagedQuery<Field extends string> {
  /** All that follows FROM: the tables and the WHERE clause. */
  source: Sql;
  id: Sql;
  sortKeys: Record<Field, Sql>;
}

/** The ids on one page and the count of all, so that only the rows shown are loaded. Ties are broken by id. */
export async function pageOfIds<Field extends string>(
  db: TenantDb,
  { source, id, sortKeys }: PagedQuery<Field>,
  wanted: Paging & { orderBy: OrderBy<NoInfer<Field>> },
): Promise<{ ids: string[]; total: number }> {
  const { field, direction } = parseOrder<Field>(wanted.orderBy);
  const way = direction === 'asc' ? sql`ASC` : sql`DESC`;
  const [counted] = await db.$queryRaw<{ total: number }[]>`SELECT count(*)::int AS total FROM ${source}`;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT ${id} AS id FROM ${source}
    ORDER BY ${sortKeys[field]} ${way}, ${id} ${way} LIMIT ${wanted.size} OFFSET ${offsetOf(wanted)}`;
  return { ids: rows.map((row) => row.id), total: counted?.total ?? 0 };
}
