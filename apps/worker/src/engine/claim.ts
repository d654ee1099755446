import { IS_NOT_HELD_BACK } from '@foreshore/core/scans';
import { rowsOf, type TenantDb } from '@foreshore/db';
import type { Access, AssetKey } from '@foreshore/shared/graph';
import type { Pace } from '@foreshore/shared/pace';
import type { Probe } from './probe.ts';
import type { Placement } from './subject.ts';

/** How many of a lane's next tasks are considered when choosing a mix of probes. */
const LOOKAHEAD = 300;

/** A task under a worker's lease, with what decides how far it may go as of this moment. */
export interface ClaimedTask extends Placement {
  id: string;
  tenantId: string;
  probe: string;
  holder: string;
  attempts: number;
  root: AssetKey | null;
  addressAccess: Access | null;
  /** The observation of the probe that this one follows. */
  earlier: unknown;
}

export interface TenantTerms {
  pace: Pace | null;
  mayScanAllowedNetworks: boolean;
  verifiedDomains: ReadonlySet<string>;
}

interface Room {
  total: number;
  byProbe: { probe: Probe; room: number }[];
}

/**
 * Takes a lane's next due tasks. Whoever holds the lane may take any that bear another holder's mark, since that
 * holder's lease has run out. Counting the attempt here ends even a task that kills its worker.
 */
export function claimTasks(db: TenantDb, lane: string, holder: string, room: Room): Promise<ClaimedTask[]> {
  const { tenantId } = db;
  const given = rowsOf(
    room.byProbe.map(({ probe, room: places }) => ({ probe: probe.id, places, follows: probe.after?.probe.id })),
    { probe: 'text', places: 'int', follows: 'text' },
  );
  return db.$queryRaw`
    WITH next AS (
      SELECT id, probe, priority, due_at FROM tasks
      WHERE tenant_id = ${tenantId}::uuid AND lane = ${lane} AND due_at <= now() AND holder IS DISTINCT FROM ${holder}::uuid
        AND ${IS_NOT_HELD_BACK}
      ORDER BY priority, due_at LIMIT ${LOOKAHEAD}
    ), chosen AS (
      SELECT id, follows
      FROM (SELECT *, row_number() OVER (PARTITION BY probe ORDER BY priority, due_at) AS place FROM next) ranked
      LEFT JOIN ${given} USING (probe)
      WHERE place <= coalesce(places, 1) ORDER BY priority, due_at LIMIT ${room.total}
    ), locked AS (
      SELECT t.id, chosen.follows FROM chosen JOIN tasks t USING (id) FOR NO KEY UPDATE OF t SKIP LOCKED
    )
    UPDATE tasks t SET holder = ${holder}::uuid, started_at = clock_timestamp(), attempts = attempts + 1
    FROM locked, assets a
    WHERE t.id = locked.id AND a.tenant_id = t.tenant_id AND a.id = t.asset_id
    RETURNING t.id, t.tenant_id AS "tenantId", t.probe, t.target, t.address, t.site, t.holder, t.attempts,
      json_build_object('id', a.id, 'type', a.type, 'value', a.value, 'isRoot', a.is_root, 'access', a.access) AS asset,
      (SELECT json_build_object('type', type, 'value', value) FROM assets
       WHERE tenant_id = t.tenant_id AND id = a.root_asset_id) AS root,
      (SELECT access FROM assets
       WHERE tenant_id = t.tenant_id AND value = t.address AND type IN ('ipv4', 'ipv6')) AS "addressAccess",
      (SELECT o.data FROM tasks e JOIN observations o ON o.tenant_id = e.tenant_id AND o.task_id = e.id
       WHERE e.tenant_id = t.tenant_id AND e.asset_id = t.asset_id AND e.probe = locked.follows AND e.target = t.target) AS earlier`;
}

/** Gives back what a stopping worker did not finish, without counting it as an attempt. */
export async function releaseTasks(db: TenantDb, lane: string, holder: string): Promise<void> {
  await db.task.updateMany({
    where: { tenantId: db.tenantId, lane, holder, dueAt: { not: null } },
    data: { holder: null, attempts: { decrement: 1 } },
  });
}

export async function tenantTerms(db: TenantDb): Promise<TenantTerms> {
  const { tenantId } = db;
  const { pace, mayScanAllowedNetworks } = await db.tenant.findUniqueOrThrow({ where: { id: tenantId } });
  const roots = await db.$queryRaw<{ value: string }[]>`
    SELECT a.value FROM roots r JOIN assets a ON a.tenant_id = r.tenant_id AND a.id = r.asset_id
    WHERE r.tenant_id = ${tenantId}::uuid AND r.verified_at IS NOT NULL AND a.type = 'domain'`;
  return { pace, mayScanAllowedNetworks, verifiedDomains: new Set(roots.map(({ value }) => value)) };
}
