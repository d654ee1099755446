import { json, rowsOf, type TaskOutcome, type TenantDb } from '@foreshore/db';
import type { Probe } from '@foreshore/scanner';
import { type Access, allows, type AssetKey, OUTSIDE } from '@foreshore/shared/graph';
import type { Pace } from '@foreshore/shared/pace';
import type { Placement } from '@foreshore/shared/scanning/subject';
import { accessNeeded } from '../tasks/placements.ts';
import { IS_NOT_HELD_BACK } from './held-back.ts';

/** How many of a lane's next tasks are considered when choosing a mix of probes. */
const LOOKAHEAD = 300;
const DEFAULT_CONCURRENCY = 10;

/** A task under a worker's lease, with what decides how far it may go as of this moment. */
export interface ClaimedTask extends Placement {
  id: string;
  tenantId: string;
  insideOf: string;
  probe: string;
  holder: string;
  attempts: number;
  lastOutcome: TaskOutcome | null;
  root: AssetKey | null;
  addressAccess: Access | null;
  /** The observation of the probe that this one follows. */
  earlier: unknown;
}

export function isAllowed(probe: Probe, { asset, address, addressAccess }: ClaimedTask): boolean {
  const needed = accessNeeded(probe);
  return allows(asset.access, needed) && (address === null || allows(addressAccess ?? 'none', needed));
}

export interface TenantTerms {
  pace: Pace | null;
  mayScanAllowedNetworks: boolean;
  verifiedDomains: ReadonlySet<string>;
}

/** A lane's wish for more tasks. */
export interface Wish {
  lane: string;
  locationId: string | null;
  holder: string;
  room: number;
  /** How many tasks it has under way, by probe. */
  running: Record<string, number>;
}

/**
 * Takes the next due tasks of some lanes. Whoever holds a lane may take any that bear another holder's mark, since that
 * holder's lease has run out. Counting the attempt here ends even a task that kills its worker.
 */
export function claimTasks(db: TenantDb, probes: readonly Probe[], wishes: Wish[]): Promise<ClaimedTask[]> {
  const { tenantId } = db;
  const widths = Object.fromEntries(probes.map(({ id, concurrency = DEFAULT_CONCURRENCY }) => [id, concurrency]));
  const follows = Object.fromEntries(probes.map(({ id, after }) => [id, after?.probe.id]));
  const waitsFor = Object.fromEntries(probes.map((probe) => [probe.id, probe.waitsFor?.id]));
  const sendingMost = probes.filter(({ sendsMany }) => sendsMany).map(({ id }) => id);
  return db.$queryRaw`
    WITH chosen AS (
      SELECT mix.id, given.holder FROM ${rowsOf(wishes, { lane: 'text', locationId: 'uuid', holder: 'uuid', room: 'int', running: 'jsonb' })}, LATERAL (
        SELECT id FROM (
          SELECT *, row_number() OVER (PARTITION BY probe ORDER BY priority, due_at) AS nth FROM (
            SELECT id, probe, priority, due_at FROM (
              SELECT * FROM tasks
              WHERE tenant_id = ${tenantId}::uuid AND lane = given.lane AND due_at <= now() AND holder IS DISTINCT FROM given.holder
                AND location_id IS NOT DISTINCT FROM "locationId" AND ${IS_NOT_HELD_BACK}) own
            WHERE NOT ${json(waitsFor)} ? probe OR NOT EXISTS (
              SELECT FROM tasks
              WHERE tenant_id = own.tenant_id AND asset_id = own.asset_id AND target = own.target
                AND probe = ${json(waitsFor)} ->> own.probe
                AND (due_at <= now() AND lane = own.lane AND location_id IS NOT DISTINCT FROM own.location_id) IS TRUE
                AND ${IS_NOT_HELD_BACK} OFFSET 0)
            ORDER BY priority, due_at LIMIT ${LOOKAHEAD}) next) ranked
        WHERE nth <= coalesce((${json(widths)} -> probe)::int, 1) - coalesce((running -> probe)::int, 0)
        ORDER BY priority, probe <> ALL(${sendingMost}::text[]), due_at LIMIT room) mix
    ), locked AS (
      SELECT t.id, chosen.holder FROM chosen, LATERAL (SELECT id FROM tasks WHERE id = chosen.id AND due_at <= now() FOR NO KEY UPDATE SKIP LOCKED) t
    )
    UPDATE tasks t SET holder = ((SELECT jsonb_object_agg(id, holder) FROM locked) ->> t.id::text)::uuid,
                       started_at = clock_timestamp(), attempts = attempts + 1
    WHERE t.id = ANY(ARRAY(SELECT id FROM locked))
    RETURNING t.id, t.tenant_id AS "tenantId", t.inside_of AS "insideOf", t.probe, t.target, t.address, t.site, t.holder, t.attempts, t.outcome AS "lastOutcome",
      (SELECT json_build_object('id', id, 'type', type, 'value', value, 'isRoot', is_root, 'access', access,
                                'isInside', inside_of <> ${OUTSIDE}::uuid) FROM assets
       WHERE tenant_id = t.tenant_id AND id = t.asset_id) AS asset,
      (SELECT json_build_object('type', type, 'value', value) FROM assets
       WHERE tenant_id = t.tenant_id AND id = (SELECT root_asset_id FROM assets WHERE tenant_id = t.tenant_id AND id = t.asset_id)) AS root,
      (SELECT access FROM assets
       WHERE tenant_id = t.tenant_id AND value = t.address AND inside_of = t.inside_of AND type IN ('ipv4', 'ipv6')) AS "addressAccess",
      (SELECT data FROM observations WHERE tenant_id = t.tenant_id AND task_id = (
         SELECT id FROM tasks
         WHERE tenant_id = t.tenant_id AND asset_id = t.asset_id AND probe = ${json(follows)} ->> t.probe AND target = t.target)) AS earlier`;
}

/** Gives back what a stopping worker did not finish, without counting it as an attempt. */
export async function releaseTasks(db: TenantDb, lane: string, holder: string): Promise<void> {
  await db.task.updateMany({
    where: { tenantId: db.tenantId, lane, holder, dueAt: { not: null } },
    data: { holder: null, attempts: { decrement: 1 } },
  });
}

export async function tenantTerms(db: TenantDb): Promise<TenantTerms> {
  const tenant = db.tenantId;
  const [terms] = await db.$queryRaw<(Omit<TenantTerms, 'verifiedDomains'> & { domains: string[] })[]>`
    SELECT pace, may_scan_allowed_networks AS "mayScanAllowedNetworks", ARRAY(
      SELECT a.value FROM roots r JOIN assets a ON a.tenant_id = r.tenant_id AND a.id = r.asset_id
      WHERE r.tenant_id = ${tenant}::uuid AND r.verified_at IS NOT NULL AND a.type = 'domain') AS domains
    FROM tenants WHERE id = ${tenant}::uuid`;
  if (!terms) throw new Error('The tenant is gone');
  const { domains, ...rest } = terms;
  return { ...rest, verifiedDomains: new Set(domains) };
}
