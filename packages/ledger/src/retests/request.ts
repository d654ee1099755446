import { type Issue, type LockedDb, lockInventory, sql, type Sql, type Task, type TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { conflict, notFound } from '@foreshore/shared/errors';
import { allows } from '@foreshore/shared/graph';
import { OWN_SOURCE, QUERY_SOURCE, type SightingView } from '@foreshore/shared/schemas/issues';
import { noteRetest } from '../issues/index.ts';
import { PRIORITY, requirePlanFor, wakeEngine } from '../schedule/index.ts';
import { IS_LIVE, sightingsOf } from '../sightings/index.ts';

const MAX_DEPTH = 10;

/** The scanner's places that still have one of `issues i` or, if none has, the last one that did. */
const PLACES = sql`coalesce(
  (SELECT array_agg(place_id ORDER BY place_id) FROM sightings s WHERE s.tenant_id = i.tenant_id AND s.issue_id = i.id
     AND s.source IS NULL AND ${IS_LIVE}),
  ARRAY[i.task_id])`;

interface Step {
  id: string;
  isFirst: boolean;
}

/** The tasks that meet a condition on `tasks t`, with those whose observations they start from. */
function chainsOf(db: TenantDb, condition: Sql): Promise<Step[]> {
  const { tenantId } = db;
  return db.$queryRaw`
    WITH RECURSIVE chain AS (
      SELECT t.id, t.id AS place_id, t.asset_id, t.target, t.probe, 0 AS depth
      FROM tasks t WHERE t.tenant_id = ${tenantId}::uuid AND ${condition}
      UNION ALL
      SELECT t.id, place_id, t.asset_id, t.target, t.probe, depth + 1
      FROM chain JOIN probes p ON p.id = chain.probe
      JOIN tasks t ON t.tenant_id = ${tenantId}::uuid AND t.asset_id = chain.asset_id AND t.probe = p.follows AND t.target = chain.target
      WHERE depth < ${MAX_DEPTH}
    )
    SELECT id, depth = max(depth) OVER (PARTITION BY place_id) AS "isFirst" FROM chain`;
}

/** The tasks of an issue's places, with those whose observations they start from. */
export async function tasksBehind(db: TenantDb, { id }: Issue): Promise<(Task & Step)[]> {
  const { tenantId } = db;
  const places = sql`SELECT unnest(${PLACES}) FROM issues i WHERE i.tenant_id = ${tenantId}::uuid AND i.id = ${id}::uuid`;
  const rows = await chainsOf(db, sql`t.id = ANY(ARRAY(${places}))`);
  const tasks = await db.task.findMany({ where: { tenantId, id: { in: rows.map((row) => row.id) } } });
  return tasks.map((task) => ({ ...task, isFirst: rows.some((row) => row.id === task.id && row.isFirst) }));
}

async function runFirst(db: LockedDb, steps: Step[]): Promise<void> {
  const first = steps.filter(({ isFirst }) => isFirst);
  await db.$executeRaw`
    UPDATE tasks SET retest_at = clock_timestamp()
    WHERE tenant_id = ${db.tenantId}::uuid AND id = ANY(${steps.map(({ id }) => id)}::uuid[])`;
  await db.$executeRaw`
    UPDATE tasks SET due_at = least(due_at, now()), priority = ${PRIORITY.retest}
    WHERE tenant_id = ${db.tenantId}::uuid AND id = ANY(${first.map(({ id }) => id)}::uuid[])`;
  await wakeEngine(db);
}

/**
 * Runs some tasks again as a retest does, with those that ask the same sites for their versions. It leaves out what may
 * not be scanned now, and returns the tasks that will run. Each has a `retest_at` until it has.
 */
export async function retestTasks(db: LockedDb, ids: string[]): Promise<string[]> {
  const { tenantId } = db;
  const allowed = sql`
    SELECT t.id FROM tasks given
    JOIN assets a ON a.tenant_id = given.tenant_id AND a.id = given.asset_id
    JOIN tasks t ON t.tenant_id = a.tenant_id AND t.asset_id = a.id AND t.target = given.target
      AND t.probe IN (given.probe, 'product-versions')
    WHERE given.tenant_id = ${tenantId}::uuid AND given.id = ANY(${ids}::uuid[]) AND a.is_exposed
      AND (a.access >= 'web' OR a.access = 'passive' AND t.address IS NULL)
      AND a.id NOT IN (SELECT asset_id FROM assets_beyond_limit WHERE tenant_id = ${tenantId}::uuid)`;
  const steps = await chainsOf(db, sql`t.id = ANY(ARRAY(${allowed}))`);
  await runFirst(db, steps);
  return unique(steps.map(({ id }) => id));
}

function whyNoRetest(sightings: SightingView[]): string {
  const imported = sightings.find(({ source }) => source !== OWN_SOURCE);
  if (!imported) return 'The probe that found this issue is no longer scheduled. Scan its root asset instead.';
  if (imported.source === QUERY_SOURCE)
    return 'A saved query raised this issue, and closes it when the asset no longer matches. Scan the asset again.';
  const next = imported.findingId
    ? 'Close the finding once a person has tested it again.'
    : 'Import a newer scan to close it.';
  return `Foreshore cannot retest this issue: ${imported.source} reported it, and no scan of ours has seen it. ${next}`;
}

/** Runs the issue's check again wherever it was seen, ahead of all other work and in spite of quiet hours. */
export async function requestRetest(tenantDb: TenantDb, id: string): Promise<void> {
  const db = await lockInventory(tenantDb);
  const { tenantId } = db;
  const issue = await db.issue.findFirst({ where: { tenantId, id }, include: { asset: true } });
  if (!issue) throw notFound('Vulnerability');
  await requirePlanFor(db, issue.asset, true);
  const tasks = await tasksBehind(db, issue);
  if (tasks.length === 0) throw conflict(whyNoRetest(await sightingsOf(db, issue)));
  if (!allows(issue.asset.access, tasks.some(({ address }) => address) ? 'web' : 'passive'))
    throw conflict(`${issue.asset.value} may not be scanned now.`);

  await runFirst(db, tasks);
  await noteRetest(db, sql`i.id = ${id}::uuid`);
}

/** A few of the issues that meet a condition on `issues i`, whose retests between them look again at all the others. */
export function issuesCovering(db: TenantDb, where: Sql): Promise<{ id: string }[]> {
  return db.$queryRaw`
    SELECT DISTINCT ON (places) id
    FROM (SELECT i.id, ${PLACES} AS places FROM issues i WHERE i.tenant_id = ${db.tenantId}::uuid AND (${where})) chosen`;
}
