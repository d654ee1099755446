import { rowsOf, type TenantDb } from '@foreshore/db';
import type { Probe } from '@foreshore/scanner';
import { groupBy } from '@foreshore/shared/collections';
import { factsOf } from '@foreshore/shared/scanning/facts';
import { unknownChecks } from '@foreshore/shared/scanning/report';
import { advanceRetests } from '../retests/index.ts';
import { PRIORITY, type RunningScan, type Timing } from '../schedule/index.ts';
import type { Result } from './result.ts';

/** The results whose tasks nobody else has claimed since. The row locks keep it so. */
export async function stillHeld(db: TenantDb, results: Result[]): Promise<Result[]> {
  const rows = await db.$queryRaw<{ id: string; holder: string | null }[]>`
    SELECT id, holder FROM tasks
    WHERE tenant_id = ${db.tenantId}::uuid AND id = ANY(${results.map(({ task }) => task.id)}::uuid[]) FOR NO KEY UPDATE`;
  const holders = new Map(rows.map(({ id, holder }) => [id, holder]));
  return results.filter(({ task }) => holders.get(task.id) === task.holder);
}

async function storeObservations(db: TenantDb, results: Result[]): Promise<void> {
  const observed = results
    .filter(({ outcome }) => outcome === 'observed')
    .map(({ task, seen }) => ({ id: task.id, seen }));
  if (observed.length === 0) return;
  await db.$executeRaw`
    INSERT INTO observations AS o (tenant_id, task_id, data)
    SELECT ${db.tenantId}::uuid, id, coalesce(seen, 'null') FROM ${rowsOf(observed, { id: 'uuid', seen: 'jsonb' })}
    ON CONFLICT (tenant_id, task_id) DO UPDATE SET data = excluded.data WHERE o.data <> excluded.data`;
}

/**
 * Only an observation begun after a scan started settles what that scan owes. A scan of one host is a verdict on it, and
 * so also waits for a task that asks to go on at once.
 */
function settleItems(db: TenantDb, results: Result[]): Promise<(RunningScan & { taskId: string })[]> {
  const { tenantId } = db;
  const final = results
    .filter(({ willRetry }) => !willRetry)
    .map(({ task, problem, checks, facts }) => ({
      hasMore: factsOf(facts, 'again')[0]?.after === 0,
      taskId: task.id,
      hasGap: problem !== undefined || Object.values(checks).some(({ state }) => state === 'unknown'),
    }));
  return db.$queryRaw`
    WITH settled AS (
      UPDATE scan_items i SET is_settled = true
      FROM ${rowsOf(final, { taskId: 'uuid', hasGap: 'bool', hasMore: 'bool' })}, tasks t, scans s
      WHERE i.tenant_id = ${tenantId}::uuid AND i.task_id = "taskId" AND NOT i.is_settled
        AND t.id = "taskId" AND s.id = i.scan_id AND t.started_at >= s.started_at AND NOT ("hasMore" AND s.host IS NOT NULL)
      RETURNING s.id, s.root_asset_id AS "rootAssetId", s.host, s.all_ports AS "allPorts", s.started_at AS "startedAt", "taskId", "hasGap"
    ), counted AS (
      UPDATE scans s SET settled = s.settled + c.tasks, unchecked = s.unchecked + c.gaps
      FROM (SELECT id, count(*) AS tasks, count(*) FILTER (WHERE "hasGap") AS gaps FROM settled GROUP BY id) c
      WHERE s.tenant_id = ${tenantId}::uuid AND s.id = c.id
    )
    SELECT * FROM settled`;
}

async function reschedule(db: TenantDb, results: Result[], probes: readonly Probe[], timing: Timing): Promise<void> {
  const settled = results.map((result) => ({ ...result, unchecked: unknownChecks(result) }));
  const rows = settled.map(({ task, outcome, problem, isBlocked, willRetry, unchecked, facts }) => ({
    id: task.id,
    outcome,
    problem,
    isBlocked,
    unchecked: Object.keys(unchecked).length > 0 ? unchecked : null,
    retryIn: willRetry ? timing.retry * task.attempts : null,
    repeatIn:
      outcome === 'refused'
        ? null
        : (factsOf(facts, 'again')[0]?.after ?? probes.find(({ id }) => id === task.probe)?.every),
  }));
  const given = rowsOf(rows, {
    id: 'uuid',
    outcome: 'task_outcome',
    problem: 'text',
    isBlocked: 'bool',
    unchecked: 'jsonb',
    retryIn: 'float8',
    repeatIn: 'float8',
  });
  await db.$executeRaw`
    WITH next AS (
      SELECT given.*, coalesce("retryIn", (
        SELECT 0 FROM scan_items WHERE tenant_id = ${db.tenantId}::uuid AND task_id = given.id AND NOT is_settled LIMIT 1)) AS again_in
      FROM ${given}
    )
    UPDATE tasks t
    SET holder = NULL, outcome = next.outcome, problem = next.problem, is_blocked = "isBlocked", unchecked = next.unchecked, tried_at = now(),
        observed_at = CASE WHEN next.outcome IN ('observed', 'closed') THEN now() ELSE t.observed_at END,
        attempts = CASE WHEN "retryIn" IS NULL THEN 0 ELSE t.attempts END,
        due_at = now() + coalesce(again_in, "repeatIn") * interval '1 millisecond',
        priority = CASE WHEN again_in IS NULL THEN ${PRIORITY.background}::int ELSE t.priority END
    FROM next WHERE t.tenant_id = ${db.tenantId}::uuid AND t.id = next.id`;
}

/** Stores how each task ended and when it is due again. Returns the results by the scan that they settled, if any. */
export async function settleTasks(
  db: TenantDb,
  results: Result[],
  probes: readonly Probe[],
  timing: Timing,
): Promise<{ scan?: RunningScan; results: Result[] }[]> {
  await storeObservations(db, results);
  const items = await settleItems(db, results);
  await reschedule(db, results, probes, timing);
  await advanceRetests(db, results, probes);

  const observed = results.filter(({ outcome }) => outcome === 'observed');
  const among = (settled: typeof items, { task }: Result): boolean => settled.some(({ taskId }) => taskId === task.id);
  return [
    ...Array.from(groupBy(items, ({ id }) => id).values(), (ofScan) => ({
      scan: ofScan[0],
      results: observed.filter((result) => among(ofScan, result)),
    })),
    { results: observed.filter((result) => !among(items, result)) },
  ];
}
