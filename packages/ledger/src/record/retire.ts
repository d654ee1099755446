import { type LockedDb, rowsOf, sql, type Sql } from '@foreshore/db';
import { groupBy } from '@foreshore/shared/collections';
import { factsOf } from '@foreshore/shared/scanning/facts';
import type { ReachChange } from '../graph/index.ts';
import type { Touched } from '../issues/index.ts';
import { markWhere } from '../sightings/index.ts';
import { forgetDetections } from '../technologies/index.ts';
import type { GoneLink } from './links.ts';
import { forgetPages } from './pages.ts';
import type { Result } from './result.ts';

/** Places that have nothing left to look at, and why. */
export interface Retirement {
  taskIds: string[];
  reason: string;
}

/** The condition is on `tasks t`. */
async function tasksWhere(db: LockedDb, condition: Sql): Promise<string[]> {
  const tasks = await db.$queryRaw<{ id: string }[]>`
    SELECT t.id FROM tasks t WHERE t.tenant_id = ${db.tenantId}::uuid AND (${condition})`;
  return tasks.map(({ id }) => id);
}

/** On `tasks t`: those of some ports, and of the sites on them. */
const isOnPorts = (
  { tenantId }: LockedDb,
  ports: { id: string; value: string }[],
): Sql => sql`(t.asset_id, t.target) IN (
  SELECT subject.* FROM ${rowsOf(ports, { id: 'uuid', value: 'text' })}
  JOIN links p ON p.tenant_id = ${tenantId}::uuid AND p.to_id = given.id AND p.relation = 'listensOn',
  LATERAL (VALUES (given.id, ''), (p.from_id, given.value) UNION ALL
           SELECT from_id, given.value FROM links WHERE tenant_id = p.tenant_id AND to_id = p.from_id AND relation = 'resolvesTo') subject)`;

/** Forgets the certificates and details of a protocol that ports no longer speak. Returns those certificates, and the places. */
export async function dropLostProtocols(
  db: LockedDb,
  results: Result[],
): Promise<{ changedIds: string[]; retirements: Retirement[] }> {
  const tenant = sql`${db.tenantId}::uuid`;
  const told = results.flatMap(({ task, facts }) => factsOf(facts, 'inapplicable').map((fact) => ({ ...fact, task })));
  const changedIds: string[] = [];
  const retirements: Retirement[] = [];
  for (const [reason, alike] of groupBy(told, (fact) => fact.reason)) {
    const ports = alike.map(({ task }) => task.asset);
    const taskIds = await tasksWhere(db, sql`t.probe = ANY(${alike[0]?.probes}::text[]) AND ${isOnPorts(db, ports)}`);
    if (taskIds.length === 0) continue;
    const certificates = await db.$queryRaw<{ id: string }[]>`
      WITH forgotten AS (
        DELETE FROM asset_metadata
        WHERE tenant_id = ${tenant} AND asset_id = ANY(${ports.map(({ id }) => id)}::uuid[]) AND kind = ANY(${alike[0]?.metadata}::text[])
      )
      UPDATE links l SET misses = l.misses + 1, gone_at = now() FROM tasks t
      WHERE t.tenant_id = ${tenant} AND t.id = ANY(${taskIds}::uuid[])
        AND l.tenant_id = ${tenant} AND l.from_id = t.asset_id AND l.task_id = t.id AND l.relation = 'presents' AND l.gone_at IS NULL
      RETURNING l.to_id AS id`;
    changedIds.push(...certificates.map(({ id }) => id));
    retirements.push({ taskIds, reason });
  }
  return { changedIds, retirements };
}

/** The places on what is no longer exposed. Mere silence never gets here. */
export async function placesGone(
  db: LockedDb,
  { results, changes, goneLinks }: { results: Result[]; changes: ReachChange[]; goneLinks: GoneLink[] },
): Promise<Retirement[]> {
  const retirements: Retirement[] = [];
  async function add(condition: Sql, reason: string): Promise<void> {
    retirements.push({ taskIds: await tasksWhere(db, condition), reason });
  }

  const refusing = results
    .filter(({ outcome }) => outcome === 'closed')
    .map(({ task }) => ({ assetId: task.asset.id, target: task.target }));
  if (refusing.length > 0) {
    const given = rowsOf(refusing, { assetId: 'uuid', target: 'text' });
    await add(
      sql`(t.asset_id, t.target) IN (SELECT "assetId", target FROM ${given})`,
      'The port no longer accepts connections.',
    );
  }

  const moves = goneLinks.filter(({ relation }) => relation === 'resolvesTo' || relation === 'hostedAt');
  if (moves.length > 0) {
    const given = rowsOf(moves, { fromId: 'uuid', toId: 'uuid' });
    const sites = sql`SELECT "fromId", a.value FROM ${given} JOIN assets a ON a.tenant_id = ${db.tenantId}::uuid AND a.id = "toId"`;
    await add(sql`(t.asset_id, t.address) IN (${sites})`, 'The name no longer points to that address.');
  }

  const hidden = changes.filter(({ before, after }) => before.isExposed && !after.isExposed);
  if (hidden.length > 0) {
    const ids = hidden.map(({ asset }) => asset.id);
    const values = hidden.map(({ asset }) => asset.value);
    const isOnPort = sql`t.target = ANY(${values}::text[]) AND t.inside_of = ${results[0]?.task.insideOf}::uuid`;
    await add(sql`t.asset_id = ANY(${ids}::uuid[]) OR ${isOnPort}`, 'It is no longer exposed.');
  }
  return retirements;
}

/** All that was seen in these places is absent. */
export async function retire(db: LockedDb, retirements: Retirement[]): Promise<Touched[]> {
  const touched: Touched[][] = [];
  for (const { taskIds, reason } of retirements.filter((one) => one.taskIds.length > 0)) {
    await forgetPages(db, taskIds);
    touched.push(await forgetDetections(db, taskIds));
    touched.push(await markWhere(db, sql`s.place_id = ANY(${taskIds}::uuid[])`, { state: 'absent', reason }));
  }
  return touched.flat();
}
