import { type Asset, sql, type Sql, type LockedDb, type TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { conflict, notFound } from '@foreshore/shared/errors';
import type { AssetFilter, AssetSelection } from '@foreshore/shared/schemas/assets';
import { type BulkResult, filterOf, toBulkResult } from '@foreshore/shared/schemas/selection';
import { assetCondition } from './filter.ts';

export type Selected = Pick<
  Asset,
  | 'id'
  | 'type'
  | 'value'
  | 'insideOf'
  | 'isRoot'
  | 'standing'
  | 'scanMode'
  | 'ceiling'
  | 'isExcluded'
  | 'isFalsePositive'
  | 'markedFalsePositive'
> & { isLocked: boolean };

function conditionOf(db: TenantDb, selection: AssetSelection): Sql {
  const filter = filterOf(selection);
  if (filter) return sql`${assetCondition(db, filter)} AND a.id <> ALL(${selection.exceptIds ?? []}::uuid[])`;
  return sql`a.tenant_id = ${db.tenantId}::uuid AND a.id = ANY(${selection.ids}::uuid[])`;
}

/** Aims a filter, or `all`, at the kind of asset that an action is for. Ids stay as they are. */
export function aimedAt(kind: AssetFilter, selection: AssetSelection): AssetSelection {
  const filter = filterOf(selection);
  return filter ? { filter: { ...kind, ...filter }, exceptIds: selection.exceptIds } : selection;
}

/** Why an action left some assets as they were, by their ids. */
type Skipped = Map<string, string>;

/** What an action did to a selection. */
export interface AssetChange {
  changedIds: string[];
  skipped: Skipped;
}

/** The reply to a call that made these changes. An asset counts once. */
export function resultOf(...changes: AssetChange[]): BulkResult {
  const reasons = new Map(changes.flatMap(({ skipped }) => [...skipped]));
  return toBulkResult(unique(changes.flatMap(({ changedIds }) => changedIds)).length, [...reasons.values()]);
}

/**
 * Returns the selected assets that an action suits. `objection` says why it does not suit one. Those are skipped,
 * unless that leaves none of the ids given: then the objection is the error.
 */
export async function selectAssets(
  db: LockedDb,
  selection: AssetSelection,
  objection: (asset: Selected) => string | false = () => false,
): Promise<{ assets: Selected[]; skipped: Skipped }> {
  const condition = conditionOf(db, selection);
  const assets = await db.$queryRaw<Selected[]>`
    SELECT a.id, a.type, a.value, a.inside_of AS "insideOf", a.is_root AS "isRoot", a.standing, a.scan_mode AS "scanMode", a.ceiling,
           a.is_excluded AS "isExcluded", a.is_false_positive AS "isFalsePositive",
           a.marked_false_positive AS "markedFalsePositive", r.deleting_since IS NOT NULL AS "isLocked"
    FROM assets a LEFT JOIN roots r ON r.tenant_id = a.tenant_id AND r.asset_id = a.root_asset_id
    WHERE ${condition}`;
  if (selection.ids && assets.length < unique(selection.ids.map((id) => id.toLowerCase())).length)
    throw notFound('Asset');

  const skipped: Skipped = new Map();
  for (const asset of assets) {
    const reason = asset.isLocked ? `${asset.value} is being removed.` : objection(asset);
    if (reason) skipped.set(asset.id, reason);
  }
  const [first] = skipped.values();
  if (selection.ids && first && skipped.size === assets.length) throw conflict(first);
  return { assets: assets.filter(({ id }) => !skipped.has(id)), skipped };
}

export const idsOf = (assets: { id: string }[]): string[] => assets.map(({ id }) => id);

/** The condition on `assets` for a list of any length. Prisma's own `in` takes one parameter for each. */
export const among = (db: TenantDb, assets: { id: string }[]): Sql =>
  sql`tenant_id = ${db.tenantId}::uuid AND id = ANY(${idsOf(assets)}::uuid[])`;
