import { rowsOf, type TenantDb } from '@foreshore/db';
import type { Probe } from '@foreshore/scanner';
import type { Result } from '../../record/result.ts';
import { SIGHTINGS_OF_TASK } from '../../sightings/index.ts';

/** Adds the followers that a result no longer calls for, but which have issues that only they can find clean. */
export async function withUnfinishedFollowers(
  db: TenantDb,
  probes: readonly Probe[],
  results: Result[],
): Promise<Result[]> {
  const skippedBy = ({ task, outcome, followers }: Result): string[] =>
    probes
      .filter(
        ({ id, after }) =>
          outcome === 'observed' && after?.untilClean && after.probe.id === task.probe && !followers.includes(id),
      )
      .map(({ id }) => id);
  const skipped = results.flatMap((result) =>
    skippedBy(result).map((probe) => ({
      probe,
      id: result.task.id,
      assetId: result.task.asset.id,
      target: result.task.target,
    })),
  );
  if (skipped.length === 0) return results;

  const unfinished = await db.$queryRaw<{ id: string; probe: string }[]>`
    SELECT id, probe FROM ${rowsOf(skipped, { id: 'uuid', assetId: 'uuid', probe: 'text', target: 'text' })}
    WHERE EXISTS (
      SELECT FROM tasks t, ${SIGHTINGS_OF_TASK}
      WHERE t.tenant_id = ${db.tenantId}::uuid AND t.asset_id = "assetId" AND t.probe = given.probe AND t.target = given.target
        AND (s.state IN ('present', 'unknown') OR i.decision = 'open') OFFSET 0)`;
  return results.map((result) => {
    const own = unfinished.filter(({ id }) => id === result.task.id).map(({ probe }) => probe);
    return { ...result, followers: [...result.followers, ...own] };
  });
}
