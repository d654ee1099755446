import type { TenantDb } from '@foreshore/db';
import type { AssetFilter, AssetView } from '@foreshore/shared/schemas/assets';
import type { Page } from '@foreshore/shared/schemas/common';
import type { SearchHit, SearchPage } from '@foreshore/shared/schemas/search';
import { hostnamesOf } from '../assets/hostnames.ts';
import { listAssets } from '../assets/read.ts';

/** A search with no text is still a query, and so leaves out what is gone. */
export const filterFor = (query: string): AssetFilter => ({ query: query || 'exposed:true' });

/** Adds what tells a reader why each asset matched. */
export async function asHits(db: TenantDb, assets: AssetView[]): Promise<SearchHit[]> {
  if (assets.length === 0) return [];
  const ids = assets.map(({ id }) => id);
  const namesOf = await hostnamesOf(db, ids);
  const rows = await db.$queryRaw<Pick<SearchHit, 'id' | 'service' | 'products' | 'title'>[]>`
    SELECT wanted.id,
           (SELECT coalesce(data ->> 'application', data ->> 'service') FROM asset_metadata
            WHERE tenant_id = ${db.tenantId}::uuid AND asset_id = wanted.id AND kind = 'port') AS service,
           (SELECT coalesce(json_agg(product), '[]') FROM (
              SELECT DISTINCT t.name, CASE WHEN s.is_hidden THEN '' ELSE t.version END AS version
              FROM technology_sightings s
              JOIN builds b ON b.tenant_id = s.tenant_id AND b.id = s.build_id
              JOIN technologies t ON t.tenant_id = b.tenant_id AND t.id = b.technology_id
              WHERE s.tenant_id = ${db.tenantId}::uuid AND s.asset_id = wanted.id AND NOT s.is_superseded ORDER BY 1, 2) product) AS products,
           (SELECT title FROM web_pages
            WHERE tenant_id = ${db.tenantId}::uuid AND (asset_id = wanted.id OR port_id = wanted.id) AND title IS NOT NULL
            ORDER BY has_login DESC, status, url LIMIT 1) AS title
    FROM unnest(${ids}::uuid[]) wanted (id)`;
  const details = new Map(rows.map((row) => [row.id, row]));
  return assets.flatMap((asset) => {
    const detail = details.get(asset.id);
    return detail ? { ...asset, ...detail, hostnames: namesOf(asset.id) } : [];
  });
}

export async function searchAssets(db: TenantDb, wanted: SearchPage): Promise<Page<SearchHit>> {
  const page = await listAssets(db, { ...wanted, ...filterFor(wanted.query) });
  return { ...page, data: await asHits(db, page.data) };
}
