import { lockInventory, sql, type TenantDb } from '@foreshore/db';
import { reviewIssuesOn } from '@foreshore/ledger/issues';
import { recordEvents } from '@foreshore/runtime/events';
import { invalid } from '@foreshore/shared/errors';
import { exactly } from '@foreshore/shared/query/kinds';
import { type AssetSelection, MAX_TAGS } from '@foreshore/shared/schemas/assets';
import { matches } from '../../query/conditions.ts';
import { among, type AssetChange, idsOf, selectAssets } from './selection.ts';

/** `tags` replaces them all. The other two change only the tags that they name. Letter case is ignored, and the first spelling stays. */
export interface TagChange {
  tags?: string[];
  addTags?: string[];
  removeTags?: string[];
}

export async function changeTags(
  tenantDb: TenantDb,
  selection: AssetSelection,
  change: TagChange,
): Promise<AssetChange> {
  const db = await lockInventory(tenantDb);
  const { assets, skipped } = await selectAssets(db, selection);
  const wanted = sql`ARRAY(
    SELECT name FROM (
      SELECT DISTINCT ON (lower(name)) name
      FROM unnest(coalesce(${change.tags ?? null}::text[], tags) || ${change.addTags ?? []}::text[]) WITH ORDINALITY given (name, place)
      WHERE NOT ${matches(sql`name`, (change.removeTags ?? []).map(exactly))} ORDER BY lower(name), place
    ) kept ORDER BY name)`;
  const changed = await db.$queryRaw<{ id: string; value: string; tags: string[] }[]>`
    UPDATE assets SET tags = ${wanted} WHERE ${among(db, assets)} AND tags <> ${wanted} RETURNING id, value, tags`;
  const crowded = changed.find(({ tags }) => tags.length > MAX_TAGS);
  if (crowded) throw invalid('addTags', `${crowded.value} would have more than ${MAX_TAGS} tags.`);
  await recordEvents(
    db,
    changed.map(({ id, tags }) => ({ action: 'asset-tags-changed', assetId: id, data: { tags } })),
  );
  await reviewIssuesOn(db, idsOf(changed));
  return { changedIds: idsOf(changed), skipped };
}

/** An empty text removes the comment. */
export async function setComment(tenantDb: TenantDb, selection: AssetSelection, text: string): Promise<AssetChange> {
  const db = await lockInventory(tenantDb);
  const { assets, skipped } = await selectAssets(db, selection);
  const changed = await db.$queryRaw<{ id: string }[]>`
    UPDATE assets SET comment = nullif(${text}, '') WHERE ${among(db, assets)} AND coalesce(comment, '') <> ${text} RETURNING id`;
  await recordEvents(
    db,
    changed.map(({ id }) => ({ action: 'asset-comment-changed', assetId: id })),
  );
  return { changedIds: idsOf(changed), skipped };
}
