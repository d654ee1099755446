import { lockInventory, rowsOf, sql, type TenantDb } from '@foreshore/db';
import { recordEvents } from '@foreshore/runtime/events';
import { groupBy, unique } from '@foreshore/shared/collections';
import { OUTSIDE } from '@foreshore/shared/graph';
import { lineageOf, registrableDomain } from '@foreshore/shared/values/names';
import { ADDRESSES, IS_OWN } from '../conversations/own-addresses.ts';

interface Match {
  assetId: string;
  indicator: string;
  isDerived: boolean;
}

function matchAddresses(db: TenantDb): Promise<Match[]> {
  return db.$queryRaw`
    SELECT a.id AS "assetId", i.id::text AS indicator, false AS "isDerived"
    FROM assets a, LATERAL (SELECT id FROM indicators WHERE range && ${ADDRESSES} AND expires_at > now() OFFSET 0) i
    WHERE a.tenant_id = ${db.tenantId}::uuid AND a.type IN ('ipv4', 'ipv6', 'cidr') AND ${IS_OWN} AND a.is_exposed`;
}

/** A listed name counts for the addresses that it resolves to. One that the inventory lacks counts for its root. */
async function matchNames(db: TenantDb): Promise<Match[]> {
  const { tenantId } = db;
  const roots = await db.asset.findMany({ where: { tenantId, type: 'domain', isRoot: true, insideOf: OUTSIDE } });
  const domains = unique(roots.flatMap(({ value }) => registrableDomain(value) ?? []));
  const listed = await db.$queryRaw<{ id: string; value: string; assetId: string | null; addressIds: string[] }[]>`
    SELECT i.id::text, i.value, name.id AS "assetId", ARRAY(
      SELECT a.id::text FROM links l JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.to_id
      WHERE l.tenant_id = ${tenantId}::uuid AND l.from_id = name.id AND l.relation = 'resolvesTo' AND l.gone_at IS NULL
        AND ${IS_OWN} GROUP BY a.id) AS "addressIds"
    FROM indicators i
    LEFT JOIN assets name ON name.tenant_id = ${tenantId}::uuid AND name.value = i.value AND name.type = 'domain' AND name.standing = 'inventory'
      AND name.inside_of = ${OUTSIDE}::uuid
    WHERE i.domain = ANY(${domains}::text[]) AND i.expires_at > now() AND name.is_false_positive IS NOT true`;

  const rootIds = new Map(roots.map(({ value, id }) => [value, id]));
  return listed.flatMap(({ id: indicator, value, assetId, addressIds }) => {
    const derived = assetId
      ? addressIds
      : lineageOf(value)
          .flatMap((name) => rootIds.get(name) ?? [])
          .slice(0, 1);
    return [
      ...(assetId ? [{ assetId, indicator, isDerived: false }] : []),
      ...derived.map((id) => ({ assetId: id, indicator, isDerived: true })),
    ];
  });
}

/** Notes which of the tenant's assets are listed now, and tells of each that a source did not list before. */
export async function matchListings(db: TenantDb): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  await lockInventory(db);
  const isOn = await db.tenant.count({ where: { id: db.tenantId, isIocDbIntegrationEnabled: true } });
  await db.$executeRaw`
    DELETE FROM listings WHERE tenant_id = ${tenant}
      AND (${!isOn} OR NOT EXISTS (SELECT FROM indicators WHERE id = indicator_id))`;
  const matches = isOn ? [...(await matchAddresses(db)), ...(await matchNames(db))] : [];
  if (matches.length === 0) return;

  const given = rowsOf(matches, { assetId: 'uuid', indicator: 'bigint', isDerived: 'bool' });
  const news = await db.$queryRaw<{ assetId: string; source: string; threat: string }[]>`
    SELECT DISTINCT "assetId", i.source, coalesce(i.malware_printable, i.threat_type) AS threat
    FROM ${given} JOIN indicators i ON i.id = indicator
    WHERE NOT EXISTS (
      SELECT FROM listings l JOIN indicators known ON known.id = l.indicator_id
      WHERE l.tenant_id = ${tenant} AND l.asset_id = "assetId" AND known.source = i.source
        AND known.expires_at > now() - interval '1 day')
    ORDER BY 1, 2, 3`;
  await db.$executeRaw`
    INSERT INTO listings (tenant_id, asset_id, indicator_id, is_derived, last_seen_at)
    SELECT ${tenant}, "assetId", indicator, "isDerived", now() FROM ${given}
    ON CONFLICT ON CONSTRAINT listings_pkey DO UPDATE SET last_seen_at = excluded.last_seen_at`;
  await recordEvents(
    db,
    Array.from(
      groupBy(news, ({ assetId }) => assetId),
      ([assetId, found]) => ({
        action: 'asset-listed',
        assetId,
        data: {
          sources: unique(found.map(({ source }) => source)),
          threats: unique(found.map(({ threat }) => threat)).slice(0, 5),
        },
      }),
    ),
  );
}
