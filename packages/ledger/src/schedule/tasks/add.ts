import { outdatePlans, rowsOf, sql, type Sql, type LockedDb, type TenantDb } from '@foreshore/db';
import { chunks, groupBy, unique, uniqueBy } from '@foreshore/shared/collections';
import { OUTSIDE } from '@foreshore/shared/graph';
import { PRIORITY } from '../due.ts';
import type { PlannedTask } from './placements.ts';

const TASKS_AT_ONCE = 5000;

/** On a new installation, this many are most of the table. */
const MANY_TASKS = 500;

export interface RunningScan {
  id: string;
  rootAssetId: string;
  host: string | null;
  allPorts: boolean;
  startedAt: Date;
}

/** Passive probes each have a lane in every tenant. A shared address is leased by name, and any other as a whole. */
function laneOf(tenantId: string, { probe, asset, address, site, target }: PlannedTask): string {
  if (address === null) return `${probe.id}@${tenantId}`;
  return site && target === String(site.port) ? asset.value : address;
}

function taskRows(tenantId: string, tasks: PlannedTask[]): Sql {
  const rows = tasks.map((task) => ({
    ...task,
    assetId: task.asset.id,
    probe: task.probe.id,
    staysOnServer: task.probe.staysOnServer ?? false,
    lane: laneOf(tenantId, task),
  }));
  return rowsOf(
    uniqueBy(rows, ({ assetId, probe, target }) => `${assetId} ${probe} ${target}`),
    {
      assetId: 'uuid',
      probe: 'text',
      target: 'text',
      address: 'text',
      site: 'jsonb',
      lane: 'text',
      staysOnServer: 'bool',
    },
  );
}

/**
 * Adds the tasks that do not exist, due at once, at the location of their asset's root. A location's resolver is its own,
 * and so is an address that is seen from inside, so their lanes are too.
 *
 * They run in the order of their random ids. Neighbours in a zone often share an address, so its order would leave
 * some addresses unknown until late, and the scan would end with those few at their pace.
 */
function insertion(tenantId: string, tasks: PlannedTask[], priority: number): Sql {
  // A map is read once. A lookup in `assets` for each task could read all of a new tenant's assets every time.
  const homes = sql`
    SELECT jsonb_object_agg(a.id, jsonb_build_array(a.inside_of, r.location_id))
    FROM assets a LEFT JOIN (
      SELECT asset_id, location_id FROM roots WHERE tenant_id = ${tenantId}::uuid AND location_id IS NOT NULL) r ON r.asset_id = a.root_asset_id
    WHERE a.tenant_id = ${tenantId}::uuid AND a.id = ANY(${unique(tasks.map(({ asset }) => asset.id))}::uuid[])`;
  return sql`
    INSERT INTO tasks AS t (tenant_id, asset_id, probe, target, address, site, inside_of, location_id, lane, priority, due_at)
    SELECT ${tenantId}::uuid, "assetId", probe, target, address, site, inside_of, location_id,
           concat_ws('@', lane, CASE WHEN address IS NULL OR inside_of <> ${OUTSIDE}::uuid THEN location_id END), ${priority}::int, now()
    FROM ${taskRows(tenantId, tasks)}, LATERAL (
      SELECT (home ->> 0)::uuid AS inside_of, CASE WHEN NOT "staysOnServer" THEN (home ->> 1)::uuid END AS location_id
      FROM (SELECT (${homes}) -> "assetId"::text AS home OFFSET 0) found WHERE home IS NOT NULL) placed
    ORDER BY "assetId"
    ON CONFLICT (tenant_id, asset_id, probe, target)`;
}

/**
 * A scan owes each task once, which is what makes it end however the links loop. The statement has no join, since
 * Postgres cannot tell how many rows are given and may pair each with every other.
 */
async function owe(db: LockedDb, tasks: PlannedTask[], scanId: string): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  await db.$executeRaw`
    WITH owed AS (
      ${insertion(db.tenantId, tasks, PRIORITY.scan)} DO UPDATE
      SET due_at = least(t.due_at, now()), priority = least(t.priority, excluded.priority),
          address = excluded.address, site = excluded.site, lane = excluded.lane, location_id = excluded.location_id
      WHERE ${scanId}::uuid <> ALL(ARRAY(SELECT scan_id FROM scan_items WHERE tenant_id = ${tenant} AND task_id = t.id))
      RETURNING id
    ), added AS (
      INSERT INTO scan_items (tenant_id, scan_id, task_id) SELECT ${tenant}, ${scanId}::uuid, id FROM owed
    )
    UPDATE scans SET total = total + (SELECT count(*) FROM owed) WHERE tenant_id = ${tenant} AND id = ${scanId}::uuid`;
}

async function admitted(db: TenantDb, tasks: PlannedTask[]): Promise<PlannedTask[]> {
  const kept: PlannedTask[][] = [];
  for (const [probe, ofProbe] of groupBy(tasks, (task) => task.probe)) {
    const offered = ofProbe.map(({ asset }) => asset.id);
    const ids = new Set((await probe.admits?.(db, offered)) ?? offered);
    kept.push(ofProbe.filter(({ asset }) => ids.has(asset.id)));
  }
  return kept.flat();
}

/** Puts tasks in the schedule. Outside a scan only those that have never run are added, so that work there ends too. */
export async function schedule(db: LockedDb, tasks: PlannedTask[], scan?: RunningScan): Promise<void> {
  const isOwed = ({ probe }: PlannedTask): boolean =>
    probe.owedBy?.(scan ?? { allPorts: false }) ?? probe.every === undefined;
  const owed = tasks.filter(isOwed);
  const background = await admitted(
    db,
    tasks.filter((task) => !isOwed(task) && task.probe.every !== undefined),
  );

  if (owed.length >= MANY_TASKS) db.afterCommit(() => Promise.resolve(outdatePlans()));
  for (const some of chunks(owed, TASKS_AT_ONCE)) {
    if (scan) await owe(db, some, scan.id);
    else await db.$executeRaw`${insertion(db.tenantId, some, PRIORITY.scan)} DO NOTHING`;
  }
  for (const some of chunks(background, TASKS_AT_ONCE)) {
    await db.$executeRaw`
      ${insertion(db.tenantId, some, PRIORITY.background)}
      DO UPDATE SET due_at = coalesce(t.due_at, now()), address = excluded.address, site = excluded.site, lane = excluded.lane,
                    location_id = excluded.location_id
      WHERE t.due_at IS NULL OR (t.address, t.site, t.location_id) IS DISTINCT FROM (excluded.address, excluded.site, excluded.location_id)`;
  }
}
