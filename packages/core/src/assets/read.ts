import { pageOfIds, sql, type TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import type { AssetQuery, AssetView } from '@foreshore/shared/schemas/assets';
import { type Page, toPage } from '@foreshore/shared/schemas/common';
import { assetCondition } from './filter.ts';
import { assetViews } from './view.ts';

const SORT_KEYS = {
  value: sql`a.value`,
  type: sql`a.type`,
  createdAt: sql`a.created_at`,
  lastSeenAt: sql`a.last_seen_at`,
  lastScannedAt: sql`coalesce(a.last_scanned_at, '-infinity')`,
};

export async function listAssets(db: TenantDb, query: AssetQuery): Promise<Page<AssetView>> {
  const source = sql`assets a WHERE ${assetCondition(db, query)}`;
  const { ids, total } = await pageOfIds(db, { source, id: sql`a.id`, sortKeys: SORT_KEYS }, query);
  return toPage(await assetViews(db, ids, query.withMeta), query, total);
}

export async function getAsset(db: TenantDb, id: string, withMeta = false): Promise<AssetView> {
  const [asset] = await assetViews(db, [id], withMeta);
  if (!asset) throw notFound('Asset');
  return asset;
}
