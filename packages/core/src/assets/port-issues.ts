import type { TenantDb } from '@foreshore/db';
import { groupBy } from '@foreshore/shared/collections';
import { type AssetView, MAX_VULNERABLE_PORTS } from '@foreshore/shared/schemas/assets';
import { RATINGS } from '@foreshore/shared/severity';
import { noIssues, openIssueCounts } from './issue-counts.ts';

type PortIssues = Pick<AssetView, 'portVulnerabilityStats' | 'vulnerablePorts'>;

/**
 * The open issues on the ports of addresses, and of the addresses that names resolve to. A server's CVEs sit on its port,
 * so without these its host would look clean.
 */
export async function portIssuesOf(db: TenantDb, hostIds: string[]): Promise<(hostId: string) => PortIssues> {
  const ports = await db.$queryRaw<{ hostId: string; id: string; value: string }[]>`
    WITH addresses AS (
      SELECT id AS host_id, id FROM unnest(${hostIds}::uuid[]) id
      UNION
      SELECT from_id, to_id FROM links
      WHERE tenant_id = ${db.tenantId}::uuid AND from_id = ANY(${hostIds}::uuid[])
        AND relation = 'resolvesTo' AND gone_at IS NULL)
    SELECT DISTINCT h.host_id AS "hostId", p.id, p.value
    FROM addresses h
    JOIN links l ON l.tenant_id = ${db.tenantId}::uuid AND l.from_id = h.id AND l.relation = 'listensOn'
    JOIN assets p ON p.tenant_id = l.tenant_id AND p.id = l.to_id AND NOT p.is_false_positive
    WHERE (SELECT count FROM asset_tallies WHERE tenant_id = p.tenant_id AND asset_id = p.id) > 0
    ORDER BY p.value`;
  const counts = await openIssueCounts(
    db,
    ports.map(({ id }) => id),
  );
  const byHost = groupBy(ports, ({ hostId }) => hostId);

  return (hostId) => {
    const own = byHost.get(hostId) ?? [];
    const { total: _, ...stats } = noIssues();
    for (const { id } of own) for (const rating of RATINGS) stats[rating] += counts.get(id)?.[rating] ?? 0;
    return {
      portVulnerabilityStats: stats,
      vulnerablePorts: own.slice(0, MAX_VULNERABLE_PORTS).map(({ id, value }) => ({ id, value, type: 'port' })),
    };
  };
}
