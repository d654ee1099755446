import { sql, type Sql, type TenantDb } from '@foreshore/db';
import { COMMON_PORTS, SLICES } from '@foreshore/shared/ports';
import { MAY_HAVE_GAP } from '../issues/index.ts';
import { SOURCE_PROBE, stateGiven } from './tasks.ts';

/** What a reader wants to know of the hosts. A gap that cannot hide the answer does not count. */
export type Concern = 'issues' | 'software' | { ports: number[] };

/** These look for further names or ports, or describe an asset. When one fails, the known hosts have still been checked. */
const BESIDE_THE_CHECKS = [
  SOURCE_PROBE,
  'address-enrichment',
  'all-ports',
  'crawl',
  'permutations',
  'reverse-names',
  'rolling-sweep',
  'screenshot',
  'service-records',
  'subnetwork',
  'whois',
  'word-list',
  'www-prefix',
  'zone-transfer',
];
const FIND_HOSTS = ['dns-records', 'range-addresses', 'cloud-account'];
const FIND_SOFTWARE = [...FIND_HOSTS, 'service', 'udp-service', 'home-page', 'product-versions', 'page-scripts'];

/** For a port `assets a`. */
export const ADDRESS_OF_PORT = sql`(
  SELECT from_id FROM links WHERE tenant_id = a.tenant_id AND to_id = a.id AND relation = 'listensOn' LIMIT 1)`;

const HOST_ID = sql`CASE WHEN a.type = 'port' THEN ${ADDRESS_OF_PORT} ELSE a.id END`;

const HELD = "Its software's CVEs wait for the distribution's list of fixes, which is still loading.";

/** Rows like those of `taskGaps`, for the tasks that saw a build whose CVEs are neither raised nor refuted yet. */
const heldMatches = (tenants: Sql, among: Sql): Sql => sql`
  SELECT ${HOST_ID}, t.probe, t.target, 'partial', false, false, ${HELD}::text
  FROM (SELECT DISTINCT tenant_id, build_id FROM build_matches WHERE tenant_id = ANY(${tenants}) AND is_held) m
  JOIN technology_sightings s ON s.tenant_id = m.tenant_id AND s.build_id = m.build_id
  JOIN tasks t ON t.tenant_id = s.tenant_id AND t.id = s.task_id JOIN assets a ON a.tenant_id = t.tenant_id AND a.id = t.asset_id
  WHERE ${among} AND a.is_exposed AND NOT a.is_false_positive`;

/** The condition on `tasks t`. */
export const CHECKS_HOST = sql`t.probe <> ALL(${BESIDE_THE_CHECKS}::text[])`;

/** The condition on `tasks t` and its `assets a`. */
function bearsOn(concern: Concern): Sql {
  if (concern === 'issues') return CHECKS_HOST;
  const knocksAtAddress = sql`a.type IN ('ipv4', 'ipv6') AND t.address IS NOT NULL AND t.site IS NULL AND ${CHECKS_HOST}`;
  // A check with no verdict hides no port and no product. A problem with the probe itself may.
  return sql`(t.probe = ANY(${concern === 'software' ? FIND_SOFTWARE : FIND_HOSTS}::text[]) OR ${knocksAtAddress})
    AND (t.outcome IS NULL OR t.problem IS NOT NULL)`;
}

/**
 * A query for the worst gap among the tasks of each host and of its ports: `host_id`, `cause`, `reason`, and `is_whole`
 * when the host itself was not reached. `among` is a condition on `tasks t`.
 *
 * Work on a port or a site that has gone, or that a later scan no longer called for, leaves no gap. If that scan missed
 * it because the host was silent, the host's own task says so.
 */
export const taskGaps = (tenants: Sql, concern: Concern, among: Sql): Sql => sql`
  SELECT DISTINCT ON (host_id) host_id, CASE WHEN probe = 'dns-records' AND state = 'failed' THEN 'unresolved'
                                             WHEN is_whole OR state IN ('blocked', 'pending') OR is_site THEN state
                                             ELSE 'partial' END AS cause, reason, is_whole
  FROM (
    SELECT ${HOST_ID} AS host_id, t.probe, t.target, state,
           NOT is_part AND state <> 'partial' AND (t.address IS NOT NULL OR t.probe = ANY(${FIND_HOSTS}::text[])) AS is_whole,
           t.site IS NOT NULL AND p.follows IS NULL AS is_site,
           p.title || CASE WHEN a.type = 'port' THEN ' on port ' || split_part(a.value, ':', -1)
                           WHEN t.site ->> 'port' IS NOT NULL THEN ' on port ' || (t.site ->> 'port') ELSE '' END
             || ': ' || coalesce(t.problem, (SELECT min(value) FROM jsonb_each_text(t.unchecked))) AS reason
    FROM tasks t JOIN probes p ON p.id = t.probe,
      LATERAL (SELECT * FROM assets WHERE tenant_id = t.tenant_id AND id = t.asset_id OFFSET 0) a,
      LATERAL (SELECT ${stateGiven(sql`NULL`)} AS state, a.type = 'port' OR t.site IS NOT NULL OR t.probe = 'origin' AS is_part) given
    WHERE t.tenant_id = ANY(${tenants}) AND ${MAY_HAVE_GAP} AND ${among} AND ${bearsOn(concern)} AND state <> 'checked'
      AND a.is_exposed AND NOT a.is_false_positive
      AND (t.site IS NULL OR NOT EXISTS (
        SELECT FROM assets WHERE tenant_id = t.tenant_id AND value IN (t.target, t.address) AND inside_of = t.inside_of AND NOT is_exposed))
      AND NOT (is_part AND t.due_at IS NULL AND t.missed_at IS NOT NULL AND EXISTS (
        SELECT FROM scans WHERE tenant_id = t.tenant_id AND root_asset_id = a.root_asset_id AND scans.state = 'completed'
          AND scans.host IS NULL AND started_at > t.tried_at))
    ${concern === 'issues' ? sql`UNION ALL ${heldMatches(tenants, among)}` : sql``}
  ) gaps
  ORDER BY host_id, is_whole DESC, array_position('{blocked,refused,failed,pending,partial}'::text[], state), probe, target, reason`;

/** The tasks that ran and left a gap, which another try may close. */
export async function tasksWithGaps(db: TenantDb, concern: Concern): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT t.id FROM tasks t JOIN assets a ON a.tenant_id = t.tenant_id AND a.id = t.asset_id
    WHERE t.tenant_id = ${db.tenantId}::uuid AND ${MAY_HAVE_GAP} AND ${bearsOn(concern)} AND t.outcome IN ('observed', 'failed')
      AND a.standing = 'inventory'`;
  return rows.map(({ id }) => id);
}

function sliceOf(port: number): string | undefined {
  return SLICES.find((slice) => port <= Number(slice.split('-')[1]));
}

/** For an address `assets a`: some of these ports are neither common nor known to be open, and no full sweep has covered them. */
export function isNotSwept(ports: number[]): Sql {
  const uncommon = ports.filter((port) => !COMMON_PORTS.has(port));
  return sql`EXISTS (
    SELECT FROM unnest(${uncommon}::int[], ${uncommon.map(sliceOf)}::text[]) wanted (port, slice)
    WHERE NOT EXISTS (
        SELECT FROM assets WHERE tenant_id = a.tenant_id AND inside_of = a.inside_of AND is_exposed
          AND value IN (a.value || ':' || port, '[' || a.value || ']:' || port))
      AND NOT EXISTS (
        SELECT FROM tasks WHERE tenant_id = a.tenant_id AND asset_id = a.id AND probe = 'all-ports' AND target = slice
          AND outcome = 'observed' AND problem IS NULL))`;
}
