import { rowsOf, type TenantDb } from '@foreshore/db';
import { uniqueBy } from '@foreshore/shared/collections';
import { type AssetKey, canLink, type Relation, type RelationRule, RELATIONS } from '@foreshore/shared/graph';
import { factsOf } from '@foreshore/shared/scanning/facts';
import { truncate } from '@foreshore/shared/text';
import { ADDS_NO_REACH } from '../graph/index.ts';
import type { AssetIds } from './assets.ts';
import type { Result } from './result.ts';

const MAX_DETAIL = 500;

export interface GoneLink {
  fromId: string;
  toId: string;
  relation: Relation;
}

const ruleOf = (relation: Relation): RelationRule => RELATIONS[relation];
const goneAfter = (relation: Relation): number => ruleOf(relation).goneAfter ?? 2;

function requirePossible(from: AssetKey, relation: Relation, to: AssetKey): void {
  if (!canLink(from, relation, to)) throw new Error(`No ${from.type} ${ruleOf(relation).label} a ${to.type}`);
}

/** Returns the assets at the end of links that are new, or back after being missed. */
async function recordSightings(
  db: TenantDb,
  results: Result[],
  idOf: AssetIds,
): Promise<{ id: string; addsNoReach: boolean }[]> {
  const links = results
    .flatMap(({ task, facts }) =>
      factsOf(facts, 'link').map(({ from = task.asset, relation, to, method, detail }) => {
        requirePossible(from, relation, to);
        return {
          fromId: idOf(from),
          toId: idOf(to),
          relation,
          method,
          taskId: task.id,
          detail: detail && truncate(detail, MAX_DETAIL),
        };
      }),
    )
    .filter(({ fromId, toId }) => fromId !== toId);
  if (links.length === 0) return [];

  const given = rowsOf(
    uniqueBy(links, ({ fromId, toId, relation, method }) => `${fromId} ${toId} ${relation} ${method}`),
    { fromId: 'uuid', toId: 'uuid', relation: 'text', method: 'text', taskId: 'uuid', detail: 'text' },
  );
  // The last query still sees the table as it was before the insert.
  return db.$queryRaw`
    WITH written AS (
      INSERT INTO links (tenant_id, from_id, to_id, relation, method, task_id, detail, last_seen_at)
      SELECT ${db.tenantId}::uuid, "fromId", "toId", relation, method, "taskId", detail, clock_timestamp() FROM ${given}
      ON CONFLICT (tenant_id, from_id, to_id, relation, method) DO UPDATE
      SET task_id = excluded.task_id, detail = excluded.detail, last_seen_at = excluded.last_seen_at, misses = 0, gone_at = NULL
      RETURNING tenant_id, from_id, to_id, relation, method
    )
    SELECT DISTINCT to_id AS id, ${ADDS_NO_REACH} AS "addsNoReach" FROM written l WHERE 0 IS DISTINCT FROM (
      SELECT misses FROM links WHERE (tenant_id, from_id, to_id, relation, method) = (l.tenant_id, l.from_id, l.to_id, l.relation, l.method))`;
}

/** Counts a miss for each link that was looked for and not seen. */
function recordMisses(db: TenantDb, results: Result[], idOf: AssetIds): Promise<(GoneLink & { isGone: boolean })[]> {
  const absences = results.flatMap(({ task, facts }) => {
    const seen = factsOf(facts, 'link');
    return [
      ...factsOf(facts, 'absence').map(({ relation, to, isCertain }) => ({ relation, value: to.value, isCertain })),
      ...factsOf(facts, 'noOtherLinks').map(({ relation }) => ({
        relation,
        taskId: task.id,
        seenIds: seen.filter((link) => link.relation === relation).map(({ to }) => idOf(to)),
      })),
    ].map((absence) => ({
      value: null,
      isCertain: false,
      taskId: null,
      seenIds: [],
      ...absence,
      fromId: task.asset.id,
      limit: goneAfter(absence.relation),
    }));
  });
  if (absences.length === 0) return Promise.resolve([]);

  const given = rowsOf(absences, {
    fromId: 'uuid',
    relation: 'text',
    value: 'text',
    taskId: 'uuid',
    seenIds: 'uuid[]',
    isCertain: 'bool',
    limit: 'int',
  });
  return db.$queryRaw`
    UPDATE links l SET misses = l.misses + 1, gone_at = CASE WHEN "isCertain" OR l.misses + 1 >= "limit" THEN now() END
    FROM ${given}
    WHERE l.tenant_id = ${db.tenantId}::uuid AND l.from_id = "fromId" AND l.relation = given.relation AND l.gone_at IS NULL
      AND CASE WHEN given.value IS NULL THEN l.task_id = "taskId" AND l.to_id <> ALL("seenIds")
               ELSE l.to_id IN (SELECT id FROM assets WHERE tenant_id = l.tenant_id AND value = given.value) END
    RETURNING l.from_id AS "fromId", l.to_id AS "toId", l.relation, l.gone_at IS NOT NULL AS "isGone"`;
}

/** `changedIds` are the assets to work out again. */
export async function recordLinks(
  db: TenantDb,
  results: Result[],
  idOf: AssetIds,
): Promise<{ hasChanged: boolean; changedIds: string[]; gone: GoneLink[] }> {
  const fresh = await recordSightings(db, results, idOf);
  const missed = await recordMisses(db, results, idOf);
  return {
    hasChanged: fresh.length + missed.length > 0,
    changedIds: [...fresh.flatMap(({ id, addsNoReach }) => (addsNoReach ? [] : id)), ...missed.map(({ toId }) => toId)],
    gone: missed.filter(({ isGone }) => isGone),
  };
}
