import { pageOfIds, sql, type Task, type TenantDb } from '@foreshore/db';
import { type Page, toPage } from '@foreshore/shared/schemas/common';
import { type CoverageItem, type CoverageQuery, coverageState } from '@foreshore/shared/schemas/coverage';
import { uncheckedBy } from '../issues/index.ts';
import { coverageSource, STATE } from './source.ts';

const SORT_KEYS = {
  state: sql`(array_position(${coverageState.options}::text[], ${STATE}), a.value, p.title)`,
  asset: sql`(a.value, p.title)`,
  title: sql`(p.title, a.value)`,
  checkedAt: sql`coalesce(t.observed_at, '-infinity')`,
};

/** Each probe on each asset: when it last ran, and what it could not check. By default the gaps come first. */
export async function listCoverage(db: TenantDb, query: CoverageQuery): Promise<Page<CoverageItem>> {
  const all = coverageSource(db, query);
  const source = query.state?.length ? sql`${all} AND ${STATE} = ANY(${query.state}::text[])` : all;
  const { ids, total } = await pageOfIds(db, { source, id: sql`t.id`, sortKeys: SORT_KEYS }, query);

  const rows = await db.$queryRaw<(Omit<CoverageItem, 'unchecked'> & Pick<Task, 'unchecked'>)[]>`
    SELECT t.id, json_build_object('id', a.id, 'type', a.type, 'value', a.value) AS asset, t.probe, p.title,
           nullif(t.target, '') AS target, ${STATE} AS state, t.problem AS reason, t.unchecked,
           cardinality(p.check_ids) AS "checksCount", t.observed_at AS "checkedAt", t.tried_at AS "triedAt"
    FROM ${all} AND t.id = ANY(${ids}::uuid[]) ORDER BY array_position(${ids}::uuid[], t.id)`;
  const checks = await db.definition.findMany({
    where: { id: { in: rows.flatMap((row) => [...uncheckedBy(row).keys()]) } },
    select: { id: true, name: true },
  });

  const items = rows.map((row) => {
    const unchecked = Array.from(uncheckedBy(row), ([alertId, reason]) => ({
      alertId,
      name: checks.find(({ id }) => id === alertId)?.name ?? alertId,
      reason,
    }));
    return { ...row, unchecked, reason: row.reason ?? unchecked[0]?.reason ?? null };
  });
  return toPage(items, query, total);
}
