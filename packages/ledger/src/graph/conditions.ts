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

const reachOfAsset = (id: Sql): Sql => sql`(
  SELECT (standing, root_asset_id, is_false_positive, is_exposed, is_excluded, ceiling, chosen_limit, access)::text
  FROM assets WHERE tenant_id = l.tenant_id AND id = ${id})`;

/**
 * For a new link `l`: it leads to a certificate that a name of the very same reach presents already, so it changes nothing.
 * Thousands of names may share a wildcard certificate, and working it out again reads all their links. The last part is
 * for when the other name's address has been excluded.
 */
export const ADDS_NO_REACH = sql`(l.relation = 'presents' AND EXISTS (
  SELECT FROM links twin
  WHERE twin.tenant_id = l.tenant_id AND twin.to_id = l.to_id AND twin.relation = 'presents' AND twin.misses = 0
    AND ${reachOfAsset(sql`twin.from_id`)} = ${reachOfAsset(sql`l.from_id`)} OFFSET 0
) AND (
  SELECT NOT is_excluded AND chosen_limit >= (SELECT chosen_limit FROM assets WHERE tenant_id = l.tenant_id AND id = l.from_id)
  FROM assets WHERE tenant_id = l.tenant_id AND id = l.to_id))`;
