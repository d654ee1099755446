import { and, type Asset, pageOfIds, sql, type Sql, type TenantDb } from '@foreshore/db';
import { hiddenIds } from '@foreshore/ledger/graph';
import { notFound } from '@foreshore/shared/errors';
import { ASSET_TYPES, type AssetType } from '@foreshore/shared/graph';
import {
  type AssetCounts,
  assetFilter,
  type AssetFilter,
  type AssetQuery,
  type AssetView,
} from '@foreshore/shared/schemas/assets';
import { type Page, toPage } from '@foreshore/shared/schemas/common';
import { CERTIFICATE_END } from '../../query/fields/certificates.ts';
import { CONFIDENCE } from './evidence.ts';
import { assetCondition } from './filter.ts';
import { portTotals } from './port-issues.ts';
import { assetViews } from './view.ts';

const SORT_KEYS = {
  value: sql`a.value`,
  type: sql`a.type`,
  scanMode: sql`a.scan_mode`,
  createdAt: sql`a.created_at`,
  lastSeenAt: sql`a.last_seen_at`,
  lastScannedAt: sql`coalesce(a.last_scanned_at, '-infinity')`,
  confidence: CONFIDENCE,
  issuesCount: sql`coalesce(tally.count, 0) + coalesce(on_ports.count, 0)`,
  directVulnerabilitiesCount: sql`coalesce(tally.count, 0)`,
  notValidAfter: CERTIFICATE_END,
};

const FILTERS = assetFilter.keyof().options;

const ADDRESS_TYPES = new Set<AssetType>(['ipv4', 'ipv6', 'cidr', 'port']);

/** The bytes of the address and then of the port, so that .9 comes before .10 and 80 before 443. */
const BY_NUMBER = sql`CASE
  WHEN a.type = 'port' THEN inet_send(btrim(substring(a.value FROM '^(.*):'), '[]')::inet) || int4send(substring(a.value FROM '\\d+$')::int)
  ELSE inet_send(host(a.value::inet)::inet) || int4send(masklen(a.value::inet)) END`;

/** For a filter that asks only for the assets with issues of their own, a count that needs no join. */
function talliedCount({ tenantId }: TenantDb, filter: AssetFilter): Sql | undefined {
  const isTallied =
    filter.hasDirectIssues && FILTERS.every((field) => field === 'hasDirectIssues' || filter[field] === undefined);
  if (!isTallied) return undefined;
  return sql`
    SELECT count(*)::int AS total FROM asset_tallies
    WHERE tenant_id = ${tenantId}::uuid AND count > 0 AND asset_id NOT IN (${hiddenIds(tenantId)})`;
}

/** `narrower` is a further condition on `assets a`. */
export async function listAssets(db: TenantDb, query: AssetQuery, narrower?: Sql): Promise<Page<AssetView>> {
  const condition = and(assetCondition(db, query), narrower);
  // Postgres leaves the join with the tally out unless the order needs it.
  const source = sql`
    assets a LEFT JOIN asset_tallies tally ON tally.tenant_id = a.tenant_id AND tally.asset_id = a.id
    ${query.orderBy.endsWith('issuesCount') ? sql`LEFT JOIN (${portTotals(db.tenantId)}) on_ports ON on_ports.id = a.id` : sql``}
    WHERE ${condition}`;
  const highest = query.orderBy.endsWith('directVulnerabilitiesCount')
    ? { source: sql`${source} AND tally.count > 0`, keys: [sql`tally.count`] }
    : undefined;
  const isLikelyShort = Boolean(
    query.valueIncludes || query.valueStartsWith || query.service || query.port || query.ip,
  );
  const count =
    (!narrower && talliedCount(db, query)) || sql`SELECT count(*)::int AS total FROM assets a WHERE ${condition}`;
  const isReadOnce = Boolean(query.query) || query.hasIssues !== undefined;
  const isAddresses = !!query.assetType?.length && query.assetType.every((type) => ADDRESS_TYPES.has(type));
  const sortKeys = isAddresses ? { ...SORT_KEYS, value: BY_NUMBER } : SORT_KEYS;
  const { ids, total } = await pageOfIds(
    db,
    { source, count, id: sql`a.id`, sortKeys, highest, isLikelyShort, isReadOnce },
    query,
  );
  return toPage(await assetViews(db, ids, query.withMeta), query, total);
}

export async function getAsset(db: TenantDb, id: string, withMeta = false): Promise<AssetView> {
  const [asset] = await assetViews(db, [id], withMeta);
  if (!asset) throw notFound('Asset');
  return asset;
}

export async function requireAsset(db: TenantDb, id: string): Promise<Asset> {
  const asset = await db.asset.findUnique({ where: { tenantId: db.tenantId, id } });
  if (!asset) throw notFound('Asset');
  return asset;
}

export async function countAssets(db: TenantDb, filter: AssetFilter): Promise<AssetCounts> {
  const rows = await db.$queryRaw<{ type: AssetType; count: number }[]>`
    SELECT a.type, count(*)::int FROM assets a WHERE ${assetCondition(db, filter)} GROUP BY a.type`;
  const byType = Object.fromEntries(ASSET_TYPES.map((type) => [type, 0])) as AssetCounts['byType'];
  for (const { type, count } of rows) byType[type] = count;
  return { total: rows.reduce((sum, { count }) => sum + count, 0), byType };
}

export interface AssetName {
  id: string;
  type: AssetType;
  name: string;
}

/** The first matching assets by name, for a picker. */
export function assetNames(db: TenantDb, filter: AssetFilter, size: number): Promise<AssetName[]> {
  return db.$queryRaw`
    SELECT a.id, a.type, a.value AS name FROM assets a WHERE ${assetCondition(db, filter)} ORDER BY a.value, a.id LIMIT ${size}`;
}
