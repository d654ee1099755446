import type { TenantDb } from '@foreshore/db';
import type { Probe } from '../probe.ts';
import type { Result } from '../result.ts';
import { place, type PlannedTask } from './placements.ts';

/** The followers that these results no longer call for, but which have open issues that only they can find clean. */
export async function unfinishedFollowers(
  db: TenantDb,
  probes: readonly Probe[],
  results: Result[],
): Promise<PlannedTask[]> {
  const skipped = results.flatMap(({ task, followers }) =>
    probes
      .filter(({ id, after }) => after?.untilClean && after.probe.id === task.probe && !followers.includes(id))
      .flatMap((probe) => place(probe, task)),
  );
  if (skipped.length === 0) return [];
  const rows = await db.$queryRaw<{ key: string }[]>`
    SELECT DISTINCT concat_ws(' ', t.asset_id, t.probe, t.target) AS key
    FROM issues i JOIN tasks t ON t.tenant_id = i.tenant_id AND t.id = i.task_id
    WHERE i.tenant_id = ${db.tenantId}::uuid AND i.status = 'open' AND i.asset_id = ANY(${skipped.map(({ asset }) => asset.id)}::uuid[])`;
  const open = new Set(rows.map(({ key }) => key));
  return skipped.filter(({ asset, probe, target }) => open.has(`${asset.id} ${probe.id} ${target}`));
}
