import { type LockedDb, rowsOf, sql } from '@foreshore/db';
import { unique, uniqueBy } from '@foreshore/shared/collections';
import type { Detected } from '@foreshore/shared/scanning/facts';
import type { Touched } from '../issues/index.ts';
import { IS_LIVE } from '../sightings/index.ts';
import { NAMED_SYSTEMS, type Setting, type Surroundings } from '../vulnerabilities/index.ts';
import { ensureBuilds } from './builds.ts';
import type { Detections } from './detections.ts';
import { markMatched, markUnmatched } from './issues.ts';
import { SIGHTED } from './joins.ts';

// Other tasks than the one that saw a product tell which protocols its port offers, what its host runs, and whose the host
// is. They report in any order, so what they tell is added to each build, and a build is swapped when that changes.

const RULED_OUT = { state: 'withdrawn', reason: 'What else is known of this server rules it out.' } as const;
const HTTP2_OFF = { state: 'absent', reason: 'The port no longer offers HTTP/2.' } as const;

/** Names that clouds and dynamic DNS give to a customer's own machines, or to balancers that pass their headers on. */
const LEADS_TO_OWN_SERVER = String.raw`\.(amazonaws\.com|awsglobalaccelerator\.com|elasticbeanstalk\.com|cloudfront\.net|cloudapp\.azure\.com|cloudapp\.net|trafficmanager\.net|azurefd\.net|googleusercontent\.com|linodeusercontent\.com|ddns\.net|dyndns\.org|duckdns\.org)$`;

interface Place {
  taskId: string;
  hasHttp2: boolean | null;
  hostOs: string | null;
  isHosted: boolean;
}

type Placed = Detected & { setting: Setting & Surroundings };

/** Until a port's TLS has been surveyed it counts as without HTTP/2, so that nothing is raised only to be taken back. */
const HAS_HTTP2 = sql`CASE coalesce(t.site -> 'isTls', port.data -> 'isTls')
  WHEN 'false' THEN coalesce(port.data -> 'hasHttp2Upgrade' = 'true', false)
  WHEN 'true' THEN CASE WHEN tls.data IS NULL THEN false WHEN tls.data -> 'alpnProtocols' @> '"h2"' THEN true
                        WHEN tls.data ->> 'ocspStapling' IS NOT NULL THEN false END END`;

/** Ports that disagree are forwarded to different machines, and say nothing of each other. */
const HOST_OS = sql`(
  SELECT min(m.data ->> 'os') FROM links l
  JOIN asset_metadata m ON m.tenant_id = l.tenant_id AND m.asset_id = l.to_id AND m.kind = 'port'
  WHERE l.tenant_id = t.tenant_id AND l.from_id = host.id AND l.relation = 'listensOn' AND l.gone_at IS NULL
    AND m.data ->> 'os' = ANY(${NAMED_SYSTEMS}::text[])
  HAVING count(DISTINCT m.data ->> 'os') = 1)`;

/** `alias` lies under a root that is not verified yet, or under a candidate that nobody has declined. */
const MAY_BE_OWN = sql`EXISTS (
  SELECT FROM string_to_array(alias.value, '.') labels, generate_subscripts(labels, 1) start, LATERAL (
    SELECT id, standing FROM assets
    WHERE tenant_id = t.tenant_id AND value = array_to_string(labels[start:], '.') AND type = 'domain'
      AND inside_of = t.inside_of OFFSET 0) above
  WHERE above.standing = 'candidate'
     OR EXISTS (SELECT FROM roots WHERE tenant_id = t.tenant_id AND asset_id = above.id AND verified_at IS NULL))`;

/**
 * The name is an alias into another company's domain, and the address is neither the customer's nor a CDN's. The alias
 * may lead there through other names of the customer's.
 */
const IS_HOSTED = sql`coalesce(own.id IS NULL AND host.access_limit <> 'web' AND EXISTS (
  SELECT FROM links l WHERE l.tenant_id = t.tenant_id AND l.from_id = t.asset_id AND l.to_id = host.id
    AND l.relation = 'hostedAt' AND l.gone_at IS NULL
) AND NOT EXISTS (
  WITH RECURSIVE chain (id) AS (
    SELECT t.asset_id
    UNION SELECT l.to_id FROM chain, LATERAL (
      SELECT to_id FROM links
      WHERE tenant_id = t.tenant_id AND from_id = chain.id AND relation = 'aliasOf' AND gone_at IS NULL OFFSET 0) l)
  SELECT FROM chain, LATERAL (SELECT value FROM assets WHERE tenant_id = t.tenant_id AND id = chain.id OFFSET 0) alias
  WHERE chain.id <> t.asset_id AND (alias.value ~ ${LEADS_TO_OWN_SERVER} OR ${MAY_BE_OWN})), false)`;

/** A page's scripts run in the browser, whatever serves them. */
const dependsOnPlace = ({ version, method }: Detected): boolean => version !== '' && method !== 'script';

/** Returns how to add its surroundings to what one of the tasks saw. */
async function placerFor(db: LockedDb, taskIds: string[]): Promise<(taskId: string, detected: Detected) => Placed> {
  const rows =
    taskIds.length === 0
      ? []
      : await db.$queryRaw<Place[]>`
          SELECT t.id AS "taskId", ${HAS_HTTP2} AS "hasHttp2", ${HOST_OS} AS "hostOs", ${IS_HOSTED} AS "isHosted"
          FROM tasks t
          LEFT JOIN assets host ON host.tenant_id = t.tenant_id AND host.value = t.address AND host.inside_of = t.inside_of AND host.type IN ('ipv4', 'ipv6')
          LEFT JOIN assets own ON own.tenant_id = t.tenant_id AND own.value = t.target AND own.inside_of = t.inside_of AND own.type = 'port'
          LEFT JOIN asset_metadata port
            ON port.tenant_id = t.tenant_id AND port.asset_id = coalesce(own.id, t.asset_id) AND port.kind = 'port'
          LEFT JOIN asset_metadata tls
            ON tls.tenant_id = t.tenant_id AND tls.asset_id = coalesce(own.id, t.asset_id) AND tls.kind = 'sslConnection'
          WHERE t.tenant_id = ${db.tenantId}::uuid AND t.id = ANY(${unique(taskIds)}::uuid[])`;
  const places = new Map(rows.map((place) => [place.taskId, place]));

  return (taskId, detected) => {
    const place = places.get(taskId);
    if (!place || !dependsOnPlace(detected)) return detected;
    const isServer = detected.place === 'header:server' || detected.category === 'web-server';
    const surroundings: Surroundings = {
      hasHttp2: place.hasHttp2 ?? undefined,
      hostOs: detected.setting.os === undefined ? (place.hostOs ?? undefined) : undefined,
      isVendors: (place.isHosted && isServer) || undefined,
    };
    return { ...detected, setting: { ...detected.setting, ...surroundings } };
  };
}

export async function withSurroundings(db: LockedDb, reports: Detections[]): Promise<Detections[]> {
  const taskIds = reports.filter(({ found }) => found.some(dependsOnPlace)).map(({ taskId }) => taskId);
  const placed = await placerFor(db, taskIds);
  return reports.map((report) => ({ ...report, found: report.found.map((one) => placed(report.taskId, one)) }));
}

const differ = (one: Surroundings, other: Surroundings): boolean =>
  one.hasHttp2 !== other.hasHttp2 || one.hostOs !== other.hostOs || one.isVendors !== other.isVendors;

/** Judges anew what is on record for some assets, and for all that is served from the hosts of some ports. */
export async function reviewSurroundings(db: LockedDb, assetIds: string[], portIds: string[]): Promise<Touched[]> {
  if (assetIds.length === 0) return [];
  const tenant = sql`${db.tenantId}::uuid`;
  const stored = await db.$queryRaw<(Placed & { taskId: string; buildId: string })[]>`
    WITH hosts AS (
      SELECT ARRAY(SELECT DISTINCT from_id FROM links
                   WHERE tenant_id = ${tenant} AND to_id = ANY(${portIds}::uuid[]) AND relation = 'listensOn') AS ids)
    SELECT s.task_id AS "taskId", s.build_id AS "buildId", t.name, t.version, t.cpe, t.categories[1] AS category, b.setting,
           s.method, s.place, s.evidence
    FROM ${SIGHTED}
    WHERE s.tenant_id = ${tenant} AND t.version <> '' AND s.method <> 'script' AND s.asset_id = ANY(ARRAY(
      SELECT unnest(${assetIds}::uuid[] || ids) FROM hosts
      UNION SELECT to_id FROM links, hosts WHERE tenant_id = ${tenant} AND from_id = ANY(ids) AND relation = 'listensOn'
      UNION SELECT from_id FROM links, hosts
            WHERE tenant_id = ${tenant} AND to_id = ANY(ids) AND relation IN ('resolvesTo', 'hostedAt')))`;
  const placed = await placerFor(
    db,
    stored.map(({ taskId }) => taskId),
  );
  const changed = stored
    .map((old) => ({ taskId: old.taskId, old, now: placed(old.taskId, old) }))
    .filter(({ old, now }) => differ(old.setting, now.setting));
  if (changed.length === 0) return [];

  const buildOf = await ensureBuilds(
    db,
    changed.map(({ now }) => now),
  );
  const swaps = uniqueBy(
    changed.map(({ taskId, old, now }) => ({ taskId, oldId: old.buildId, newId: buildOf(now) })),
    ({ taskId, newId }) => taskId + newId,
  );
  await db.$executeRaw`
    UPDATE technology_sightings s SET build_id = "newId" FROM ${rowsOf(swaps, { taskId: 'uuid', oldId: 'uuid', newId: 'uuid' })}
    WHERE s.tenant_id = ${tenant} AND s.task_id = "taskId" AND s.build_id = "oldId" AND NOT EXISTS (
      SELECT FROM technology_sightings WHERE tenant_id = ${tenant} AND task_id = "taskId" AND build_id = "newId")`;

  const taskIds = unique(changed.map(({ taskId }) => taskId));
  const turnedOff = changed
    .filter(({ old, now }) => old.setting.hasHttp2 && now.setting.hasHttp2 === false)
    .map(({ taskId }) => taskId);
  return [
    ...(await markMatched(db, sql`s.task_id = ANY(${taskIds}::uuid[])`)),
    ...(await markUnmatched(db, sql`s.place_id = ANY(${turnedOff}::uuid[]) AND ${IS_LIVE}`, HTTP2_OFF)),
    ...(await markUnmatched(db, sql`s.place_id = ANY(${taskIds}::uuid[]) AND ${IS_LIVE}`, RULED_OUT)),
  ];
}
