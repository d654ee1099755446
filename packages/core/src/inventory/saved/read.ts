import type { TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import { type Page, type Paging, slicePage } from '@foreshore/shared/schemas/common';
import type { SavedQueryView } from '@foreshore/shared/schemas/saved';
import { idsOf } from '../assets/selection.ts';
import { asSaved, type Saved, sharingOf } from './terms.ts';

/** The condition for the rows that the person who acts may see. */
export const visibleTo = ({ tenantId, actorId }: TenantDb): { tenantId: string; OR: { ownerId: string | null }[] } => ({
  tenantId,
  OR: [{ ownerId: null }, { ownerId: actorId }],
});

export async function findQuery(db: TenantDb, id: string): Promise<Saved> {
  const row = await db.savedQuery.findFirst({ where: { ...visibleTo(db), id } });
  if (!row) throw notFound('Saved query');
  return asSaved(row);
}

async function viewerOf(db: TenantDb, queries: Saved[]): Promise<(saved: Saved) => SavedQueryView> {
  const totals = await db.queryMatch.groupBy({
    by: ['queryId'],
    where: { tenantId: db.tenantId, queryId: { in: idsOf(queries) } },
    _count: true,
    _max: { matchedAt: true },
  });
  return (saved) => {
    const total = totals.find(({ queryId }) => queryId === saved.id);
    const fromProvider = saved.originalId ? 'provider' : null;
    return {
      ...saved,
      sharing: sharingOf(saved),
      inheritedFrom: saved.tierItemId ? 'tier' : fromProvider,
      matchesCount: saved.isStarted && !saved.problem ? (total?._count ?? 0) : null,
      lastMatchAt: total?._max.matchedAt ?? null,
    };
  };
}

export async function getQuery(db: TenantDb, id: string): Promise<SavedQueryView> {
  const saved = await findQuery(db, id);
  return (await viewerOf(db, [saved]))(saved);
}

export async function listQueries(db: TenantDb, paging: Paging): Promise<Page<SavedQueryView>> {
  const rows = await db.savedQuery.findMany({ where: visibleTo(db), orderBy: { id: 'asc' } });
  const byName = rows.map(asSaved).toSorted((one, other) => one.name.localeCompare(other.name, 'en'));
  const page = slicePage(byName, paging);
  return { ...page, data: page.data.map(await viewerOf(db, page.data)) };
}
