import { and, sql, type Sql, type TenantDb } from '@foreshore/db';
import type { CoverageFilter } from '@foreshore/shared/schemas/coverage';
import { lastScans } from '../issues/index.ts';

export const STATE = sql`
  CASE WHEN t.outcome IS NULL OR t.outcome = 'failed' AND t.attempts > 0 AND t.observed_at IS NULL THEN 'pending'
       WHEN t.outcome IN ('failed', 'refused') THEN t.outcome::text
       WHEN t.due_at IS NULL AND t.observed_at < last_scan.started_at THEN 'stale'
       WHEN t.problem IS NOT NULL OR t.unchecked IS NOT NULL THEN 'partial'
       ELSE 'checked' END`;

/** The condition on `assets a`: what is the customer's and still exposed. */
export function coveredAssets({ tenantId }: TenantDb, { assetID, rootAssetID }: CoverageFilter): Sql {
  return and(
    sql`a.tenant_id = ${tenantId}::uuid AND a.standing = 'inventory' AND a.is_exposed`,
    !!rootAssetID?.length && sql`a.root_asset_id = ANY(${rootAssetID}::uuid[])`,
    assetID?.length
      ? sql`a.id IN (
          SELECT unnest(${assetID}::uuid[]) UNION
          SELECT to_id FROM links WHERE tenant_id = ${tenantId}::uuid AND from_id = ANY(${assetID}::uuid[]) AND relation = 'listensOn')`
      : sql`NOT a.is_false_positive`,
  );
}

/** `tasks t`, `assets a`, `probes p` and `last_scan`. A site on a port or an address that has gone leaves no gap. */
export function coverageSource(db: TenantDb, filter: CoverageFilter): Sql {
  const gone = sql`SELECT value FROM assets WHERE tenant_id = ${db.tenantId}::uuid AND NOT is_exposed`;
  return sql`
    tasks t JOIN assets a ON a.tenant_id = t.tenant_id AND a.id = t.asset_id
    JOIN probes p ON p.id = t.probe
    LEFT JOIN (${lastScans(db.tenantId)}) last_scan ON last_scan.root_asset_id = a.root_asset_id
    WHERE t.tenant_id = ${db.tenantId}::uuid AND ${coveredAssets(db, filter)}
      AND (t.site IS NULL OR t.target NOT IN (${gone}) AND t.address NOT IN (${gone}))`;
}
