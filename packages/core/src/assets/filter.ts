import { and, likeEscaped, sql, type Sql, type TenantDb } from '@foreshore/db';
import type { AssetFilter } from '@foreshore/shared/schemas/assets';
import { ACTIVE_WINDOW, ago } from '@foreshore/shared/time';

/** The condition on `assets a`. Candidates and false positives are left out unless the filter asks for them. */
export function assetCondition(db: TenantDb, filter: AssetFilter): Sql {
  return and(
    sql`a.tenant_id = ${db.tenantId}::uuid`,
    filter.isRootCandidate ? sql`a.standing = 'candidate'` : sql`a.standing = 'inventory'`,
    sql`a.is_false_positive = ${filter.isFalsePositive ?? false}`,
    filter.isRoot !== undefined && sql`a.is_root = ${filter.isRoot}`,
    filter.isActive !== undefined && sql`(a.last_seen_at >= ${ago(ACTIVE_WINDOW)}) = ${filter.isActive}`,
    filter.assetType && sql`a.type = ANY(${filter.assetType}::asset_type[])`,
    filter.excludeAssetType && sql`a.type <> ALL(${filter.excludeAssetType}::asset_type[])`,
    filter.rootAssetID && sql`a.root_asset_id = ANY(${filter.rootAssetID}::uuid[])`,
    filter.valueStartsWith && sql`a.value ILIKE ${`${likeEscaped(filter.valueStartsWith)}%`}`,
    filter.valueIncludes && sql`a.value ILIKE ${`%${likeEscaped(filter.valueIncludes)}%`}`,
    filter.createdAtGte && sql`a.created_at >= ${filter.createdAtGte}`,
    filter.createdAtLte && sql`a.created_at <= ${filter.createdAtLte}`,
  );
}
