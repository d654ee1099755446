import { sql, type Sql, type TenantDb } from '@foreshore/db';

/** The twin of `isScannable`, on `assets a`. */
export const SCANNABLE = sql`(a.is_root OR (a.standing = 'inventory' AND NOT a.is_excluded AND CASE a.type
  WHEN 'domain' THEN a.value NOT LIKE '*.%' ELSE a.ceiling = 'full' END))`;

/** The plan has no room for `assets a`. */
export const IS_BEYOND_LIMIT = sql`EXISTS (
  SELECT FROM assets_beyond_limit WHERE tenant_id = a.tenant_id AND asset_id = a.id)`;

/** The kind of asset that takes a place in a plan. */
export const IS_CHARGED_FOR = sql`(a.type IN ('domain', 'ipv4', 'ipv6') AND ${SCANNABLE} AND a.is_exposed)`;

/** An asset's `inside_of`, for finding others by their value as it sees them. */
export const insideOf = ({ tenantId }: TenantDb, assetId: string | undefined): Sql =>
  sql`(SELECT inside_of FROM assets WHERE tenant_id = ${tenantId}::uuid AND id = ${assetId}::uuid)`;

/** Where `assets a` is scanned from, as JSON. Null for the server. */
export const ASSET_LOCATION = sql`(
  SELECT json_build_object('id', l.id, 'name', l.name, 'isInside', l.tenant_id IS NOT NULL)
  FROM roots r JOIN locations l ON l.id = r.location_id WHERE r.tenant_id = a.tenant_id AND r.asset_id = a.root_asset_id)`;
