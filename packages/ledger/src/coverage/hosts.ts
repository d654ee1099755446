import { sql, type Sql } from '@foreshore/db';
import { rootsWithoutAgents } from '../schedule/locations.ts';
import { type CoverageScope, hashed, inScope, isNarrowed, isOfTenants } from './scope.ts';
import { ADDRESS_OF_PORT, type Concern, isNotSwept, taskGaps } from './task-gaps.ts';

// The one computation of what was looked at. Every "clear", "no issues" and coverage figure rests on it.

const IS_ADDRESS = sql`a.type IN ('ipv4', 'ipv6')`;
const IS_HOST = sql`(a.type IN ('domain', 'ipv4', 'ipv6') OR a.is_root AND a.type IN ('cidr', 'cloud'))`;
const POINTS_TO = sql`l.relation IN ('resolvesTo', 'hostedAt') AND l.misses = 0`;

/** These are not the customer's to check, so they count only for a reader who asks about that very asset. */
const NOT_COUNTED = sql`('falsePositive', 'shared', 'abandoned')`;

/** What keeps the scanner from `assets a`, of `tenants n`. It is null for what may be scanned as far as its kind allows. */
const restriction = (tenants: Sql): Sql => sql`
  CASE WHEN a.is_false_positive THEN 'falsePositive'
       WHEN a.is_excluded THEN 'excluded'
       WHEN a.access = 'full' THEN NULL
       WHEN NOT EXISTS (
         SELECT FROM roots WHERE tenant_id = a.tenant_id AND asset_id = a.root_asset_id AND verified_at IS NOT NULL) THEN 'unverified'
       WHEN a.access_limit = 'none' THEN 'forbidden'
       WHEN NOT a.is_root AND a.ceiling = 'none' THEN 'abandoned'
       WHEN NOT a.is_root AND ${IS_ADDRESS} AND a.ceiling = 'web' AND n.approved_at IS NOT NULL THEN 'shared'
       WHEN n.contract_ended_at IS NOT NULL THEN 'contractEnded'
       WHEN n.plan_expired_at IS NOT NULL THEN 'expired'
       WHEN a.id IN (SELECT asset_id FROM assets_beyond_limit WHERE tenant_id = ANY(${tenants})) THEN 'quota'
       WHEN a.access = 'none' THEN 'disabled'
       WHEN a.access = 'passive' THEN 'passive'
       WHEN n.approved_at IS NULL THEN 'unapproved' END`;

/** For a name that was never contacted: it leads to a web server, and no visit was made, as when it has just left passive mode. */
const HAS_UNVISITED_SITE = sql`EXISTS (
  SELECT FROM links l JOIN assets address ON address.tenant_id = l.tenant_id AND address.id = l.to_id
  WHERE l.tenant_id = a.tenant_id AND l.from_id = a.id AND ${POINTS_TO} AND (address.access = 'web' OR address.access = 'full' AND EXISTS (
    SELECT FROM links p JOIN asset_metadata m ON m.tenant_id = p.tenant_id AND m.asset_id = p.to_id AND m.kind = 'port'
    WHERE p.tenant_id = l.tenant_id AND p.from_id = l.to_id AND p.relation = 'listensOn' AND p.gone_at IS NULL AND m.data ->> 'service' = 'http'))
) AND NOT EXISTS (SELECT FROM tasks WHERE tenant_id = a.tenant_id AND asset_id = a.id AND site IS NOT NULL)`;

/** A parked domain beside others that lead somewhere has been checked. A customer with no address at all has not. */
const TENANT_HAS_NO_ADDRESS = sql`NOT EXISTS (
  SELECT FROM assets a WHERE a.tenant_id = n.id AND ${IS_ADDRESS} AND a.standing = 'inventory' AND a.is_exposed AND NOT a.is_false_positive)`;

const LAST_ENDING = sql`(
  SELECT state FROM scans WHERE tenant_id = a.tenant_id AND root_asset_id = a.id AND state IN ('completed', 'failed')
    AND coalesce(host, a.value) = a.value ORDER BY created_at DESC LIMIT 1)`;

const ROOT_GAP = sql`
  CASE WHEN ${LAST_ENDING} IS NULL THEN 'pending'
       WHEN ${LAST_ENDING} = 'failed' THEN 'scanFailed'
       WHEN a.type = 'domain' AND (a.misses > 0 OR n.has_no_address) THEN 'unresolved'
       WHEN a.type = 'cidr' AND n.has_no_address THEN 'failed' END`;

/** Earlier results do not make up for a scan that is due and cannot run. */
const agentGap = (tenants: Sql): Sql => sql`
  CASE WHEN a.root_asset_id IN (
    SELECT root_asset_id FROM scans WHERE tenant_id = ANY(${tenants}) AND ended_at IS NULL
    INTERSECT SELECT asset_id FROM (${rootsWithoutAgents(tenants)}) roots) THEN 'away' END`;

/** The cause for a host that may be scanned, given `task_gaps g`. */
const scanGap = (concern: Concern): Sql => sql`
  coalesce(
    CASE WHEN g.is_whole AND a.standing = 'unconfirmed' AND g.cause = 'refused' AND a.type = 'domain' AND n.max_names IS NOT NULL THEN 'quota'
         WHEN g.is_whole THEN g.cause END,
    CASE WHEN a.is_root THEN ${ROOT_GAP} END,
    CASE WHEN a.was_contacted THEN NULL WHEN ${IS_ADDRESS} THEN 'pending'
         ${typeof concern === 'object' ? sql`` : sql`WHEN a.type = 'domain' AND ${HAS_UNVISITED_SITE} THEN 'pending'`} END,
    g.cause
    ${typeof concern === 'object' ? sql`, CASE WHEN ${IS_ADDRESS} AND ${isNotSwept(concern.ports)} THEN 'partial' END` : sql``})`;

/** A name or an address that is not in the inventory counts only if the scanner was kept from finding out whether it exists. */
const IS_KNOWN_OR_WITHHELD = sql`(a.standing = 'inventory' OR a.standing = 'unconfirmed' AND a.root_asset_id IS NOT NULL
  AND (a.is_excluded OR a.access_limit = 'none' OR g.is_whole AND g.cause <> 'pending'))`;

/** Two tables for WITH. `chosen` is what is in the scope, where a port stands for its address. `near` adds all that bears on that. */
const scopeTables = (tenants: Sql, scope: CoverageScope): Sql => sql`
  chosen AS MATERIALIZED (
    SELECT a.tenant_id, CASE WHEN a.type = 'port' THEN ${ADDRESS_OF_PORT} ELSE a.id END AS id
    FROM assets a WHERE a.tenant_id = ANY(${tenants}) AND ${inScope(scope)}
  ), near AS MATERIALIZED (
    WITH hosts AS (
      TABLE chosen UNION SELECT l.tenant_id, l.to_id FROM chosen c JOIN links l ON l.tenant_id = c.tenant_id AND l.from_id = c.id AND ${POINTS_TO})
    SELECT id FROM hosts
    UNION SELECT l.to_id FROM hosts h JOIN links l ON l.tenant_id = h.tenant_id AND l.from_id = h.id AND l.relation = 'listensOn'
  ),`;

/**
 * A query for the tenants' hosts: `tenant_id`, `id`, `type`, `value`, `isInInventory`, and for those that were not
 * checked in full a `cause`, with a `reason` where a task gave one. A name is no better checked than its best address.
 *
 * The join with the gaps is a full one, and `coalesce` keeps it so, because Postgres never runs that as a nested loop. It
 * would for a tenant that its statistics have not seen yet, and take quadratic time.
 */
export function judgedHosts(tenantIds: string[], scope: CoverageScope, concern: Concern): Sql {
  const tenants = sql`${tenantIds}::uuid[]`;
  const isIn = (table: Sql, id: Sql): Sql =>
    isNarrowed(scope) ? sql`(${id} IN (${hashed(sql`SELECT id FROM ${table}`)})) IS TRUE` : sql`true`;
  const isNear = (id: Sql): Sql => isIn(sql`near`, id);
  return sql`
    WITH ${isNarrowed(scope) ? scopeTables(tenants, scope) : sql``}
    terms AS MATERIALIZED (
      SELECT id, approved_at, plan_expired_at, contract_ended_at, max_names, ${TENANT_HAS_NO_ADDRESS} AS has_no_address FROM tenants n WHERE id = ANY(${tenants})
    ), task_gaps AS MATERIALIZED (${taskGaps(tenants, concern, isNear(sql`t.asset_id`))}),
    own AS MATERIALIZED (
      SELECT a.tenant_id, a.id, a.type, a.value, a.standing = 'inventory' AS "isInInventory",
             ${isIn(sql`chosen`, sql`a.id`)} AS is_chosen, g.cause AS task_cause, g.reason,
             coalesce(${restriction(tenants)}, ${agentGap(tenants)}, ${scanGap(concern)}) AS cause
      FROM (SELECT * FROM assets a WHERE ${isOfTenants(sql`a.tenant_id`, tenantIds)} AND ${isNear(sql`a.id`)} AND ${IS_HOST} AND a.is_exposed) a
      FULL JOIN task_gaps g ON g.host_id = a.id LEFT JOIN terms n ON n.id = a.tenant_id
      WHERE coalesce(${IS_KNOWN_OR_WITHHELD}, false)
    ), unreached AS MATERIALIZED (
      SELECT a.tenant_id, a.id FROM own a WHERE ${IS_ADDRESS} AND cause NOT IN ('partial', 'shared', 'blocked')
    ), cut_off AS MATERIALIZED (
      SELECT name.from_id FROM unreached u, LATERAL (
        SELECT from_id FROM links l WHERE l.tenant_id = u.tenant_id AND l.to_id = u.id AND ${POINTS_TO} OFFSET 0) name
      WHERE NOT EXISTS (
        SELECT FROM links l WHERE l.tenant_id = u.tenant_id AND l.from_id = name.from_id AND ${POINTS_TO}
          AND l.to_id NOT IN (${hashed(sql`SELECT id FROM unreached`)}) OFFSET 0)
    )
    SELECT tenant_id, id, type, value, "isInInventory", CASE WHEN cause = task_cause THEN reason END AS reason,
           CASE WHEN coalesce(cause, 'partial') = 'partial' AND id IN (${hashed(sql`TABLE cut_off`)}) THEN 'address' ELSE cause END AS cause
    FROM own WHERE is_chosen AND ${scope.assetID?.length ? sql`true` : sql`(cause IN ${NOT_COUNTED}) IS NOT TRUE`}`;
}
