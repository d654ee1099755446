import { type SavedView, takeLock, type TenantDb } from '@foreshore/db';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, forbidden, notFound } from '@foreshore/shared/errors';
import { type NewView, SAVED_LIMITS, type SavedViewView } from '@foreshore/shared/schemas/saved';
import type { Powers } from './manage.ts';
import { visibleTo } from './read.ts';

const EDITORS_ONLY = 'Only an editor or an admin can save or remove a shared view.';

const viewOf = (row: SavedView): SavedViewView => ({ ...row, isShared: row.ownerId === null });

export const listViews = async (db: TenantDb): Promise<SavedViewView[]> =>
  (await db.savedView.findMany({ where: visibleTo(db), orderBy: [{ name: 'asc' }, { id: 'asc' }] })).map(viewOf);

/** It takes the place of the table's view of the same name. */
export async function saveView(
  db: TenantDb,
  { mayShare }: Powers,
  { table, name, filters, isShared }: NewView,
): Promise<SavedViewView> {
  if (isShared && !mayShare) throw forbidden(EDITORS_ONLY);
  await takeLock(db, `saved-views ${db.tenantId}`);
  const own = { tenantId: db.tenantId, ownerId: isShared ? null : db.actorId };
  await db.savedView.deleteMany({ where: { ...own, table, name } });
  if ((await db.savedView.count({ where: own })) >= SAVED_LIMITS.views)
    throw conflict(`There can be ${SAVED_LIMITS.views} ${isShared ? 'shared' : 'private'} views.`);
  await recordEvents(db, [{ action: 'view-saved', data: isShared ? { name } : { isPrivate: true } }]);
  return viewOf(await db.savedView.create({ data: { ...own, table, name, filters } }));
}

export async function removeView(db: TenantDb, { mayShare }: Powers, id: string): Promise<void> {
  const view = await db.savedView.findFirst({ where: { ...visibleTo(db), id } });
  if (!view) throw notFound('View');
  if (!view.ownerId && !mayShare) throw forbidden(EDITORS_ONLY);
  await db.savedView.deleteMany({ where: { tenantId: db.tenantId, id } });
}
