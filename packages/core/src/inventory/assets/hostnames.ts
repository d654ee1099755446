import { sql, type TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { MAX_HOSTNAMES } from '@foreshore/shared/hostnames';

/**
 * The tenant's names for some assets, shortest first. A name has itself. An address or a port has the names that point
 * to it. A certificate has the names that serve it or, if none does, those of the ports that do. What is no longer
 * exposed keeps the names that it had. Each step follows an index, so the cost does not grow with the inventory.
 */
export async function hostnamesOf(db: TenantDb, assetIds: string[]): Promise<(assetId: string) => string[]> {
  if (assetIds.length === 0) return () => [];
  const inTenant = sql`tenant_id = ${db.tenantId}::uuid`;
  const rows = await db.$queryRaw<{ id: string; names: string[] }[]>`
    WITH RECURSIVE hosts AS (
      SELECT a.id AS asset_id, a.id, a.type, a.is_exposed
      FROM unnest(${unique(assetIds)}::uuid[]) wanted(id),
        LATERAL (SELECT id, type, is_exposed FROM assets WHERE ${inTenant} AND id = wanted.id OFFSET 0) a
      UNION
      SELECT h.asset_id, parent.id, parent.type, h.is_exposed
      FROM hosts h, LATERAL (
        SELECT a.id, a.type, bool_or(a.type = 'domain') OVER () AS has_name
        FROM links l, LATERAL (SELECT id, type FROM assets WHERE ${inTenant} AND id = l.from_id OFFSET 0) a
        WHERE ${inTenant} AND l.to_id = h.id AND h.type IN ('port', 'ssl')
          AND (l.relation = 'listensOn' OR l.relation = 'presents' AND (l.gone_at IS NULL OR NOT h.is_exposed))) parent
      WHERE parent.type = 'domain' OR NOT parent.has_name
    ), named AS MATERIALIZED (
      SELECT h.id, h.is_exposed, ARRAY(
        SELECT a.value FROM (
          SELECT h.id WHERE h.type = 'domain'
          UNION
          SELECT from_id FROM links
          WHERE ${inTenant} AND to_id = h.id AND relation IN ('resolvesTo', 'hostedAt') AND (gone_at IS NULL OR NOT h.is_exposed)
        ) name, LATERAL (
          SELECT value FROM assets
          WHERE ${inTenant} AND id = name.id AND standing = 'inventory' AND NOT is_false_positive OFFSET 0) a
        ORDER BY length(a.value), a.value LIMIT ${MAX_HOSTNAMES}) AS names
      FROM (SELECT DISTINCT id, type, is_exposed FROM hosts WHERE type IN ('domain', 'ipv4', 'ipv6')) h
    )
    SELECT asset_id AS id, (array_agg(name ORDER BY length(name), name))[1:${MAX_HOSTNAMES}::int] AS names
    FROM (SELECT DISTINCT asset_id, name FROM hosts JOIN named USING (id, is_exposed), unnest(names) name) found
    GROUP BY asset_id`;
  const names = new Map(rows.map((row) => [row.id, row.names]));
  return (assetId) => names.get(assetId) ?? [];
}
