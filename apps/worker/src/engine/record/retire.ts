import type { ReachChange } from '@foreshore/core/graph';
import { closeIssues } from '@foreshore/core/issues';
import { withdrawSightings } from '@foreshore/core/technologies';
import { rowsOf, sql, type Sql, type TenantDb } from '@foreshore/db';
import type { Result } from '../result.ts';
import type { GoneLink } from './links.ts';

const PORT_CLOSED = 'The port no longer accepts connections.';

/** Withdraws what some tasks once saw. The condition is on `tasks t`. */
async function retire(db: TenantDb, condition: Sql, reason: string): Promise<void> {
  const tasks = await db.$queryRaw<
    { id: string }[]
  >`SELECT t.id FROM tasks t WHERE t.tenant_id = ${db.tenantId}::uuid AND (${condition})`;
  const taskIds = tasks.map(({ id }) => id);
  if (taskIds.length === 0) return;
  await withdrawSightings(db, taskIds);
  await closeIssues(db, sql`i.task_id = ANY(${taskIds}::uuid[])`, reason);
}

/** Closes the issues of what is no longer exposed. Mere silence never gets here. */
export async function retireWhatIsGone(
  db: TenantDb,
  { results, changes, goneLinks }: { results: Result[]; changes: ReachChange[]; goneLinks: GoneLink[] },
): Promise<void> {
  const refusing = results
    .filter(({ outcome }) => outcome === 'closed')
    .map(({ task }) => ({ assetId: task.asset.id, target: task.target }));
  if (refusing.length > 0) {
    const given = rowsOf(refusing, { assetId: 'uuid', target: 'text' });
    await retire(db, sql`(t.asset_id, t.target) IN (SELECT "assetId", target FROM ${given})`, PORT_CLOSED);
  }

  const moves = goneLinks.filter(({ relation }) => relation === 'resolvesTo' || relation === 'hostedAt');
  if (moves.length > 0) {
    const given = rowsOf(moves, { fromId: 'uuid', toId: 'uuid' });
    const sites = sql`SELECT "fromId", a.value FROM ${given} JOIN assets a ON a.tenant_id = ${db.tenantId}::uuid AND a.id = "toId"`;
    await retire(db, sql`(t.asset_id, t.address) IN (${sites})`, 'The name no longer points to that address.');
  }

  const hidden = changes.filter(({ before, after }) => before.isExposed && !after.isExposed);
  if (hidden.length > 0) {
    const ids = hidden.map(({ asset }) => asset.id);
    const values = hidden.map(({ asset }) => asset.value);
    await retire(
      db,
      sql`t.asset_id = ANY(${ids}::uuid[]) OR t.target = ANY(${values}::text[])`,
      'It is no longer exposed.',
    );
  }
}
