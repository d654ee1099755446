import type { TenantDb } from '@foreshore/db';
import { ASSET_LOCATION, IS_BEYOND_LIMIT } from '@foreshore/ledger/graph';
import type { AssetView } from '@foreshore/shared/schemas/assets';
import { OPEN_SCORES, type ScoreCount } from './issue-counts.ts';

const MAX_PAGES = 100;

export interface Details extends Pick<
  AssetView,
  'id' | 'rootAsset' | 'location' | 'locked' | 'isBeyondLimit' | 'discoveryMethods' | 'foundOnPages' | 'internalComment'
> {
  hasRootRow: boolean;
  scores: ScoreCount[];
  /** Empty unless it was asked for. */
  metadata: NonNullable<AssetView['metadata']>;
}

/** What other tables hold on each asset. It is one query, since a list that is polled pays for each. */
export async function detailsOf(db: TenantDb, ids: string[], withMeta: boolean): Promise<Map<string, Details>> {
  const rows = await db.$queryRaw<Details[]>`
    SELECT a.id, ${IS_BEYOND_LIMIT} AS "isBeyondLimit", ${OPEN_SCORES} AS scores, found.*,
           (SELECT json_build_object('id', id, 'type', type, 'value', value) FROM assets
            WHERE tenant_id = a.tenant_id AND id = a.root_asset_id) AS "rootAsset",
           ${ASSET_LOCATION} AS location,
           (SELECT text FROM internal_asset_comments WHERE tenant_id = a.tenant_id AND asset_id = a.id) AS "internalComment",
           EXISTS (SELECT FROM roots WHERE tenant_id = ${db.tenantId}::uuid AND asset_id = a.id) AS "hasRootRow",
           EXISTS (
             SELECT FROM roots WHERE tenant_id = ${db.tenantId}::uuid AND asset_id = a.root_asset_id AND deleting_since IS NOT NULL
           ) AS locked,
           (SELECT coalesce(json_object_agg(kind, data), '{}') FROM asset_metadata
            WHERE ${withMeta} AND tenant_id = a.tenant_id AND asset_id = a.id) AS metadata
    FROM assets a, LATERAL (
      SELECT coalesce(array_agg(DISTINCT method), '{}') AS "discoveryMethods",
             coalesce((array_agg(DISTINCT detail) FILTER (
               WHERE method IN ('web_crawling', 'email_parsing') AND detail ~ '^https?://'))[1:${MAX_PAGES}], '{}') AS "foundOnPages"
      FROM links WHERE tenant_id = a.tenant_id AND to_id = a.id
    ) found
    WHERE a.tenant_id = ${db.tenantId}::uuid AND a.id = ANY(${ids}::uuid[])`;
  return new Map(rows.map((row) => [row.id, row]));
}
