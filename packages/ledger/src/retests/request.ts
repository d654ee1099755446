import { type Issue, lockInventory, sql, type Sql, type Task, type TenantDb } from '@foreshore/db';
import { conflict, notFound } from '@foreshore/shared/errors';
import { allows } from '@foreshore/shared/graph';
import { OWN_SOURCE, type SightingView } from '@foreshore/shared/schemas/issues';
import { noteRetest } from '../issues/index.ts';
import { PRIORITY, requirePlanFor, wakeEngine } from '../schedule/index.ts';
import { IS_LIVE, sightingsOf } from '../sightings/index.ts';

const MAX_DEPTH = 10;

/** The scanner's places that still have one of `issues i` or, if none has, the last one that did. */
const PLACES = sql`coalesce(
  (SELECT array_agg(place_id ORDER BY place_id) FROM sightings s WHERE s.tenant_id = i.tenant_id AND s.issue_id = i.id
     AND s.source IS NULL AND ${IS_LIVE}),
  ARRAY[i.task_id])`;

/** The tasks of an issue's places, with those whose observations they start from. */
export async function tasksBehind(db: TenantDb, { id }: Issue): Promise<(Task & { isFirst: boolean })[]> {
  const { tenantId } = db;
  const rows = await db.$queryRaw<{ id: string; isFirst: boolean }[]>`
    WITH RECURSIVE chain AS (
      SELECT t.id, t.id AS place_id, t.asset_id, t.target, t.probe, 0 AS depth
      FROM issues i, unnest(${PLACES}) place(id) JOIN tasks t ON t.tenant_id = ${tenantId}::uuid AND t.id = place.id
      WHERE i.tenant_id = ${tenantId}::uuid AND i.id = ${id}::uuid
      UNION ALL
      SELECT t.id, place_id, t.asset_id, t.target, t.probe, depth + 1
      FROM chain JOIN probes p ON p.id = chain.probe
      JOIN tasks t ON t.tenant_id = ${tenantId}::uuid AND t.asset_id = chain.asset_id AND t.probe = p.follows AND t.target = chain.target
      WHERE depth < ${MAX_DEPTH}
    )
    SELECT id, depth = max(depth) OVER (PARTITION BY place_id) AS "isFirst" FROM chain`;
  const tasks = await db.task.findMany({ where: { tenantId, id: { in: rows.map((row) => row.id) } } });
  return tasks.map((task) => ({ ...task, isFirst: rows.some((row) => row.id === task.id && row.isFirst) }));
}

function whyNoRetest(sightings: SightingView[]): string {
  const imported = sightings.find(({ source }) => source !== OWN_SOURCE);
  if (!imported) return 'The probe that found this issue is no longer scheduled. Scan its root asset instead.';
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

  const first = tasks.filter(({ isFirst }) => isFirst);
  await db.$executeRaw`
    UPDATE tasks SET retest_at = clock_timestamp()
    WHERE tenant_id = ${tenantId}::uuid AND id = ANY(${tasks.map((task) => task.id)}::uuid[])`;
  await db.$executeRaw`
    UPDATE tasks SET due_at = least(due_at, now()), priority = ${PRIORITY.retest}
    WHERE tenant_id = ${tenantId}::uuid AND id = ANY(${first.map((task) => task.id)}::uuid[])`;
  await noteRetest(db, sql`i.id = ${id}::uuid`);
  await wakeEngine(db);
}

/** A few of the issues that meet a condition on `issues i`, whose retests between them look again at all the others. */
export function issuesCovering(db: TenantDb, where: Sql): Promise<{ id: string }[]> {
  return db.$queryRaw`
    SELECT DISTINCT ON (places) id
    FROM (SELECT i.id, ${PLACES} AS places FROM issues i WHERE i.tenant_id = ${db.tenantId}::uuid AND (${where})) chosen`;
}
