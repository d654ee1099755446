import { type LockedDb, sql } from '@foreshore/db';
import { OUTSIDE } from '@foreshore/shared/graph';
import { COMMON_PORTS, PORT_COUNT } from '@foreshore/shared/ports';
import { judgedHosts } from '../../coverage/hosts.ts';
import { SCAN_SOURCES } from '../dispatch/sources.ts';

// What an attestation is made from. It counts scans of whole roots.

const MAX_HOSTNAMES = 20;

/** Of `roots r`. For one that was proved and not approved, `customer_records c` says who asked for the scans. */
const AUTHORISATION = sql`jsonb_build_object(
  'method', r.verification_method, 'verifiedAt', r.verified_at, 'approvedBy', r.approved_by,
  'authorisedBy', coalesce(r.authorised_by, c.authorised_by), 'contractReference', coalesce(r.contract_reference, c.contract_reference))`;

/** Call it when scans begin and when they end. The authorisation stays as it was at first, since it may be revoked meanwhile. */
export async function recordScans(db: LockedDb, scanIds: string[]): Promise<void> {
  await db.$executeRaw`
    INSERT INTO scan_records (id, tenant_id, root_asset_id, root, state, problem, is_scheduled, is_inside, sources,
                              port_count, authorisation, started_at, ended_at)
    SELECT s.id, s.tenant_id, s.root_asset_id, a.value, s.state, s.problem, s.is_scheduled, a.inside_of <> ${OUTSIDE}::uuid, ${SCAN_SOURCES}::jsonb,
           CASE WHEN s.all_ports THEN ${PORT_COUNT}::int ELSE ${COMMON_PORTS.size}::int END, ${AUTHORISATION}, s.started_at, s.ended_at
    FROM scans s JOIN assets a ON a.tenant_id = s.tenant_id AND a.id = s.root_asset_id
    LEFT JOIN roots r ON r.tenant_id = s.tenant_id AND r.asset_id = s.root_asset_id
    LEFT JOIN customer_records c ON c.tenant_id = s.tenant_id
    WHERE s.tenant_id = ${db.tenantId}::uuid AND s.id = ANY(${scanIds}::uuid[]) AND s.host IS NULL
      AND (s.started_at IS NOT NULL OR s.state = 'failed')
    ON CONFLICT (id) DO UPDATE SET state = excluded.state, problem = excluded.problem, sources = excluded.sources, ended_at = excluded.ended_at`;
}

/**
 * Notes how far each host of these completed scans was checked. Only what differs from the root's last scan is written.
 * The full join is one that Postgres never runs as a nested loop, which would take quadratic time.
 */
export async function recordHosts(db: LockedDb, scans: { id: string; rootAssetId: string }[]): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  const rootAssetID = scans.map(({ rootAssetId }) => rootAssetId);
  const isOfScans = sql`tenant_id = ${tenant} AND id = ANY(${scans.map(({ id }) => id)}::uuid[])`;
  await db.$executeRaw`
    WITH ended AS MATERIALIZED (SELECT root_asset_id, min(ended_at) AS at FROM scans WHERE ${isOfScans} GROUP BY 1),
    found AS MATERIALIZED (
      SELECT (SELECT root_asset_id FROM assets WHERE tenant_id = ${tenant} AND id = h.id) AS root_asset_id, h.value AS host, h.cause, h.reason,
             ARRAY(SELECT DISTINCT (SELECT value FROM assets WHERE tenant_id = ${tenant} AND id = l.from_id) FROM links l
                   WHERE l.tenant_id = ${tenant} AND l.to_id = h.id AND l.relation = 'resolvesTo' AND l.misses = 0
                   ORDER BY 1 LIMIT ${MAX_HOSTNAMES}) AS hostnames,
             ARRAY(SELECT DISTINCT (SELECT substring(value FROM '[0-9]+$')::int FROM assets WHERE tenant_id = ${tenant} AND id = l.to_id)
                   FROM links l WHERE l.tenant_id = ${tenant} AND l.from_id = h.id AND l.relation = 'listensOn' AND l.misses = 0
                     AND l.gone_at IS NULL ORDER BY 1) AS open_ports
      FROM (${judgedHosts([db.tenantId], { rootAssetID }, 'issues')}) h
    ), changed AS MATERIALIZED (
      SELECT old.id AS old_id, f.* FROM found f FULL JOIN (
        SELECT * FROM host_records WHERE tenant_id = ${tenant} AND root_asset_id = ANY(${rootAssetID}::uuid[]) AND until IS NULL) old
      ON old.root_asset_id = f.root_asset_id AND old.host = f.host
        AND (old.cause, old.reason, old.hostnames, old.open_ports) IS NOT DISTINCT FROM (f.cause, f.reason, f.hostnames, f.open_ports)
      WHERE old.id IS NULL OR f.host IS NULL
    ), closed AS (
      UPDATE host_records h SET until = (SELECT at FROM ended WHERE root_asset_id = h.root_asset_id)
      WHERE h.tenant_id = ${tenant} AND h.id = ANY(ARRAY(SELECT old_id FROM changed WHERE host IS NULL))
    ), opened AS (
      INSERT INTO host_records (tenant_id, root_asset_id, host, hostnames, open_ports, cause, reason, since)
      SELECT ${tenant}, root_asset_id, host, hostnames, open_ports, cause, reason, at FROM changed JOIN ended USING (root_asset_id)
    )
    UPDATE scan_records s SET (hosts, hosts_checked) = (
      SELECT count(*), count(*) FILTER (WHERE cause IS NULL) FROM found WHERE root_asset_id = s.root_asset_id)
    WHERE ${isOfScans}`;
}
