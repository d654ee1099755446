import { domainToUnicode } from 'node:url';
import { type Prisma, type TenantDb, valueLike } from '@foreshore/db';
import { offsetOf, type Page, parseOrder, toPage } from '@foreshore/shared/schemas/common';
import {
  lookalike,
  type LookalikeFilter,
  type LookalikeQuery,
  type LookalikeView,
} from '@foreshore/shared/schemas/lookalikes';
import { filterOf, type Selection } from '@foreshore/shared/schemas/selection';
import { ownDomains } from './searches.ts';

const stored = lookalike.pick({ kind: true, nameServers: true, mailServers: true, addresses: true });

async function idsWithValue(db: TenantDb, text: string): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM lookalikes a WHERE tenant_id = ${db.tenantId}::uuid AND ${valueLike(text)}`;
  return rows.map(({ id }) => id);
}

/** A domain that was added as a root after it was found drops out at once. */
async function whereOf(db: TenantDb, filter: LookalikeFilter): Promise<Prisma.LookalikeWhereInput> {
  const { valueIncludes, rootAssetID, kind, hasMail, isDismissed } = filter;
  return {
    tenantId: db.tenantId,
    goneAt: null,
    value: { notIn: await ownDomains(db) },
    ...(valueIncludes && { id: { in: await idsWithValue(db, valueIncludes) } }),
    rootId: rootAssetID && { in: rootAssetID },
    kind: kind && { in: kind },
    ...(hasMail !== undefined && { mailServers: hasMail ? { not: [] } : { equals: [] } }),
    ...(isDismissed !== undefined && { dismissedAt: isDismissed ? { not: null } : null }),
  };
}

export async function listLookalikes(db: TenantDb, query: LookalikeQuery): Promise<Page<LookalikeView>> {
  const where = await whereOf(db, query);
  const { field, direction } = parseOrder(query.orderBy);
  const rows = await db.lookalike.findMany({
    where,
    include: { root: { select: { asset: { select: { id: true, value: true } } } } },
    orderBy: [
      { [field]: field === 'registeredAt' ? { sort: direction, nulls: 'last' } : direction },
      { id: direction },
    ],
    skip: offsetOf(query),
    take: query.size,
  });
  const views = rows.map((row) => ({
    ...row,
    ...stored.parse(row),
    unicode: domainToUnicode(row.value),
    root: row.root.asset,
  }));
  return toPage(views, query, await db.lookalike.count({ where }));
}

export async function setDismissed(
  db: TenantDb,
  selection: Selection<LookalikeFilter>,
  isDismissed: boolean,
): Promise<{ changed: number }> {
  const chosen = await whereOf(db, filterOf(selection) ?? {});
  const { count } = await db.lookalike.updateMany({
    where: {
      tenantId: db.tenantId,
      AND: chosen,
      id: { in: selection.ids, notIn: selection.exceptIds },
      dismissedAt: isDismissed ? null : { not: null },
    },
    data: { dismissedAt: isDismissed ? new Date() : null },
  });
  return { changed: count };
}
