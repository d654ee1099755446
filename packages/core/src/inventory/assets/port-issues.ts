import { sql, type Sql, type TenantDb, type TenantKey } from '@foreshore/db';
import { hiddenIds } from '@foreshore/ledger/graph';
import { groupBy } from '@foreshore/shared/collections';
import { type AssetView, MAX_VULNERABLE_PORTS } from '@foreshore/shared/schemas/assets';
import { isIn, together } from '../../query/conditions.ts';
import { countsOf, OPEN_SCORES, type ScoreCount } from './issue-counts.ts';

type PortIssues = Pick<AssetView, 'portVulnerabilityStats' | 'vulnerablePorts'>;

/**
 * The open issues on the ports of addresses, and of the addresses that names resolve to. A server's CVEs sit on its port,
 * so without these its host would look clean.
 */
export async function portIssuesOf(db: TenantDb, hostIds: string[]): Promise<(hostId: string) => PortIssues> {
  const ports = await db.$queryRaw<{ hostId: string; id: string; value: string; scores: ScoreCount[] }[]>`
    WITH addresses AS (
      SELECT id AS host_id, id FROM unnest(${hostIds}::uuid[]) id
      UNION
      SELECT from_id, to_id FROM links
      WHERE tenant_id = ${db.tenantId}::uuid AND from_id = ANY(${hostIds}::uuid[])
        AND relation = 'resolvesTo' AND gone_at IS NULL)
    SELECT ports.host_id AS "hostId", a.id, a.value, ${OPEN_SCORES} AS scores
    FROM (
      SELECT DISTINCT h.host_id, l.to_id FROM addresses h, LATERAL (
        SELECT to_id FROM links WHERE tenant_id = ${db.tenantId}::uuid AND from_id = h.id AND relation = 'listensOn' OFFSET 0) l
    ) ports
    JOIN assets a ON a.tenant_id = ${db.tenantId}::uuid AND a.id = ports.to_id AND NOT a.is_false_positive
    WHERE (SELECT count FROM asset_tallies WHERE tenant_id = a.tenant_id AND asset_id = a.id) > 0
    ORDER BY a.value`;
  const byHost = groupBy(ports, ({ hostId }) => hostId);

  return (hostId) => {
    const own = byHost.get(hostId) ?? [];
    const { total: _, ...stats } = countsOf(own.flatMap(({ scores }) => scores));
    return {
      portVulnerabilityStats: stats,
      vulnerablePorts: own.slice(0, MAX_VULNERABLE_PORTS).map(({ id, value }) => ({ id, value, type: 'port' })),
    };
  };
}

/**
 * Hands the `count` of each of `counted` back along some links, as the `id` and `count` of where they start. The join is a
 * full one, and `coalesce` keeps it so, because Postgres then reads the links once whatever it guesses of the sizes.
 */
const handedBack = (counted: Sql, links: Sql): Sql => sql`
  SELECT l.from_id AS id, sum(counted.count)::int AS count
  FROM (SELECT DISTINCT from_id, to_id FROM links WHERE ${links}) l FULL JOIN ${counted} counted ON counted.id = l.to_id
  WHERE coalesce(l.from_id IS NOT NULL AND counted.count > 0, false) GROUP BY 1`;

const ownTotals = (tenantId: TenantKey): Sql =>
  sql`SELECT asset_id AS id, count FROM asset_tallies WHERE tenant_id = ${tenantId}::uuid AND count > 0`;

const toPorts = (tenantId: TenantKey): Sql =>
  sql`tenant_id = ${tenantId}::uuid AND relation = 'listensOn' AND to_id NOT IN (${hiddenIds(tenantId)})`;
const toAddresses = (tenantId: TenantKey): Sql =>
  sql`tenant_id = ${tenantId}::uuid AND relation = 'resolvesTo' AND gone_at IS NULL`;

/** A query for the `id` and `count` of each host for which `portIssuesOf` finds something. Each is there once. */
export const portTotals = (tenantId: TenantKey): Sql => sql`
  WITH addresses AS (${handedBack(sql`(${ownTotals(tenantId)})`, toPorts(tenantId))})
  TABLE addresses UNION ALL ${handedBack(sql`addresses`, toAddresses(tenantId))}`;

/** A query for the ids of the same hosts, which is quicker since it adds nothing up. */
export function hostsWithPortIssues(tenantId: TenantKey): Sql {
  const linkingTo = (links: Sql, ids: Sql): Sql =>
    sql`SELECT from_id FROM links WHERE ${links} AND ${isIn(sql`to_id`, ids)}`;
  const addresses = linkingTo(toPorts(tenantId), sql`SELECT id FROM (${ownTotals(tenantId)}) own`);
  return together(addresses, (ids) => linkingTo(toAddresses(tenantId), ids));
}
