import { sql, type Sql, type TenantKey, type Transaction } from '@foreshore/db';
import { quoted } from '@foreshore/shared/query/text';
import { leavesOf } from '@foreshore/shared/query/tree';
import { type Facet, FACETS, type SearchSummary } from '@foreshore/shared/schemas/search';
import { isIn } from '../../query/conditions.ts';
import { PORT_NUMBER } from '../../query/fields/network.ts';
import { readQuery } from '../../query/read.ts';
import { inEach } from '../../query/tenants.ts';
import { assetCondition } from '../assets/filter.ts';
import { filterFor } from './hits.ts';

const MAX_VALUES = 10;

export interface Counted {
  tenantId: string;
  facet: Facet;
  value: string;
  count: number;
}

/** An asset is in a country as the field `country` has it: as an address there, a port of one, or a name that points to one. */
const countsIn = (tenant: TenantKey, query: string): Sql => sql`
  WITH matches AS MATERIALIZED (
    SELECT a.id, a.type, ${PORT_NUMBER} AS port FROM assets a WHERE ${assetCondition({ tenantId: tenant }, filterFor(query))})
  SELECT 'type' AS facet, type::text AS value, count(*) FROM matches GROUP BY type
  UNION ALL
  SELECT 'port', port::text, count(*) FROM matches WHERE port IS NOT NULL GROUP BY port
  UNION ALL
  SELECT 'product', name, count(DISTINCT asset_id) FROM (
    SELECT unnest(asset_ids) AS asset_id, name FROM (
      SELECT build_id, array_agg(asset_id) AS asset_ids FROM technology_sightings
      WHERE tenant_id = ${tenant}::uuid AND NOT is_superseded AND ${isIn(sql`asset_id`, sql`SELECT id FROM matches`)} GROUP BY build_id
    ) s, LATERAL (
      SELECT t.name FROM builds b JOIN technologies t ON t.tenant_id = b.tenant_id AND t.id = b.technology_id
      WHERE b.tenant_id = ${tenant}::uuid AND b.id = s.build_id OFFSET 0) t
  ) running GROUP BY name
  UNION ALL
  SELECT 'country', country, count(DISTINCT id) FROM (
    SELECT unnest(ids) AS id, country FROM (
      SELECT address_id, array_agg(id) AS ids FROM (
        SELECT id, id AS address_id FROM matches WHERE type IN ('ipv4', 'ipv6')
        UNION ALL
        SELECT to_id, from_id FROM links
        WHERE tenant_id = ${tenant}::uuid AND relation = 'listensOn' AND ${isIn(sql`to_id`, sql`SELECT id FROM matches WHERE type = 'port'`)}
        UNION ALL
        SELECT from_id, to_id FROM links
        WHERE tenant_id = ${tenant}::uuid AND relation IN ('resolvesTo', 'hostedAt') AND gone_at IS NULL
          AND ${isIn(sql`from_id`, sql`SELECT id FROM matches WHERE type = 'domain'`)}
      ) placed GROUP BY address_id
    ) addresses, LATERAL (
      SELECT data ->> 'country' AS country FROM asset_metadata
      WHERE tenant_id = ${tenant}::uuid AND asset_id = address_id AND kind = 'geoip' OFFSET 0) m
  ) located WHERE country IS NOT NULL GROUP BY country`;

/** How many of each tenant's matches have each value. */
export function countMatches(db: Transaction, tenantIds: string[], query: string): Promise<Counted[]> {
  return db.$queryRaw`
    SELECT searched.id AS "tenantId", facet, value, count::int FROM ${inEach(tenantIds, (tenant) => countsIn(tenant, query))}`;
}

/** Brackets keep an OR from taking the new condition, and a version from describing the new product. */
function narrowing(query: string): (facet: Facet, value: string) => string {
  const describesProduct = leavesOf(readQuery(query, 'assets')).some(
    ({ field }) => field.subject === 'technology' && !field.isName,
  );
  return (facet, value) => {
    const isProduct = facet === 'product';
    const needsBrackets = /\bor\b|\|\|/i.test(query) || (isProduct && describesProduct);
    return `${needsBrackets ? `(${query.trim()})` : query.trim()} ${facet}:${isProduct ? '=' : ''}${quoted(value)}`.trim();
  };
}

/** The commonest values of each facet, over all the tenants. */
export function facetsOf(counts: Counted[], query: string): SearchSummary['facets'] {
  const narrowed = narrowing(query);
  const entries = FACETS.map((facet) => {
    const totals = new Map<string, number>();
    for (const { value, count } of counts.filter((row) => row.facet === facet))
      totals.set(value, (totals.get(value) ?? 0) + count);
    const commonest = Array.from(totals, ([value, count]) => ({ value, count }))
      .toSorted(
        (one, other) => other.count - one.count || one.value.localeCompare(other.value, 'en', { numeric: true }),
      )
      .slice(0, MAX_VALUES);
    return [facet, commonest.map((row) => ({ ...row, query: narrowed(facet, row.value) }))];
  });
  return Object.fromEntries(entries) as SearchSummary['facets'];
}
