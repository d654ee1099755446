import { and, pageOfIds, sql, type TenantDb, valueLike } from '@foreshore/db';
import { type Page, toPage } from '@foreshore/shared/schemas/common';
import type { IocQuery, IocRecord } from '@foreshore/shared/schemas/indicators';
import { ago } from '@foreshore/shared/time';
import { CAPTURE_PERIODS, INDICATOR_FEEDS } from '@foreshore/shared/traffic';
import { IS_OWN } from '../conversations/own-addresses.ts';

const DERIVATIONS = sql`
  array_agg(jsonb_build_object('domain', i.value, 'source', i.source) ORDER BY l.last_seen_at DESC, i.value, i.source)
  FILTER (WHERE l.is_derived)`;

/** One record for each asset that is listed. */
export async function listIocs(db: TenantDb, query: IocQuery): Promise<Page<IocRecord>> {
  const { capturePeriod, assetID, rootAssetID, valueIncludes, threatType, source } = query;
  const listings = sql`
    listings l JOIN indicators i ON i.id = l.indicator_id JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.asset_id
    WHERE ${and(
      sql`l.tenant_id = ${db.tenantId}::uuid`,
      IS_OWN,
      capturePeriod && sql`l.last_seen_at >= ${ago(CAPTURE_PERIODS[capturePeriod])}`,
      assetID && sql`${assetID}::uuid IN (a.id, a.root_asset_id)`,
      rootAssetID && sql`a.root_asset_id = ANY(${rootAssetID}::uuid[])`,
      valueIncludes && valueLike(valueIncludes),
      threatType && sql`i.threat_type = ANY(${threatType}::text[])`,
      source && sql`i.source = ANY(${source}::text[])`,
    )}`;
  const { ids, total } = await pageOfIds(
    db,
    {
      source: sql`(SELECT a.id, a.value, min(i.first_seen_at) AS first_at, max(l.last_seen_at) AS last_at FROM ${listings} GROUP BY a.id) listed`,
      id: sql`id`,
      sortKeys: { assetValue: sql`value`, firstSeen: sql`first_at`, lastSeen: sql`last_at` },
    },
    query,
  );
  const records = await db.$queryRaw<IocRecord[]>`
    SELECT a.id AS "assetId", a.value AS "assetValue", a.type::text AS "assetType",
      array_agg(DISTINCT i.threat_type) AS "threatTypes",
      coalesce(array_agg(DISTINCT i.source) FILTER (WHERE i.list_id IS NOT NULL), '{}')
        || array_agg(DISTINCT i.source) FILTER (WHERE i.list_id IS NULL) AS sources,
      array_remove(array_agg(DISTINCT i.malware_printable), NULL) AS malware,
      (array_remove(array_agg(DISTINCT i.reference), NULL))[1:10] AS "references",
      (${DERIVATIONS})[1] AS "derivedFrom", coalesce(to_jsonb((${DERIVATIONS})[1:100]), '[]') AS derivations,
      floor(extract(epoch FROM min(i.first_seen_at)))::float8 AS "firstSeen",
      floor(extract(epoch FROM max(l.last_seen_at)))::float8 AS "lastSeen"
    FROM ${listings} AND a.id = ANY(${ids}::uuid[])
    GROUP BY a.id ORDER BY array_position(${ids}::uuid[], a.id)`;
  return toPage(records, query, total);
}

/** The feeds, and the operator's lists. */
export async function indicatorSources(db: TenantDb): Promise<string[]> {
  const lists = await db.indicatorList.findMany({ select: { name: true }, orderBy: { name: 'asc' } });
  return [...Object.values(INDICATOR_FEEDS), ...lists.map(({ name }) => name)];
}
