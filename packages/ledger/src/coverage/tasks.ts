import { and, sql, type Sql, type TenantDb } from '@foreshore/db';
import { goneValues, hiddenOrGoneIds } from '../graph/set-aside.ts';
import { lastScans } from '../issues/index.ts';
import { type CoverageScope, inScope, isNarrowed } from './scope.ts';

export const SOURCE_PROBE = 'data-sources';

/** For `tasks t`: its data source was off or had no key. The observation's last condition is that of an index. */
export const WAS_NOT_ASKED = sql`(t.probe = ${SOURCE_PROBE} AND t.outcome IS NOT DISTINCT FROM 'observed' AND EXISTS (
  SELECT FROM observations o WHERE o.tenant_id = t.tenant_id AND o.task_id = t.id AND o.data -> 'notAsked' IS NOT NULL))`;

/** The state of `tasks t`. One without `MAY_HAVE_GAP` is always checked. */
export const stateGiven = (lastScanBegan: Sql): Sql => sql`
  CASE WHEN t.outcome IS NULL OR t.outcome = 'failed' AND t.attempts > 0 AND t.observed_at IS NULL THEN 'pending'
       WHEN t.outcome IN ('failed', 'refused') THEN t.outcome::text
       WHEN t.due_at IS NULL AND t.observed_at < ${lastScanBegan} THEN 'stale'
       WHEN t.is_blocked AND t.problem IS NOT NULL THEN 'blocked'
       WHEN t.problem IS NOT NULL OR t.unchecked IS NOT NULL THEN 'partial'
       ELSE 'checked' END`;

export const STATE = stateGiven(sql`last_scan.started_at`);

/** The condition on `assets a`: what is the customer's and still exposed. An address brings its ports. */
export function coveredAssets({ tenantId }: TenantDb, { assetID, ...scope }: CoverageScope): Sql {
  return and(
    sql`a.tenant_id = ${tenantId}::uuid AND a.standing = 'inventory' AND a.is_exposed`,
    inScope(scope),
    assetID?.length
      ? sql`a.id IN (
          SELECT unnest(${assetID}::uuid[]) UNION
          SELECT to_id FROM links WHERE tenant_id = ${tenantId}::uuid AND from_id = ANY(${assetID}::uuid[]) AND relation = 'listensOn')`
      : sql`NOT a.is_false_positive`,
  );
}

/** The same tasks twice, each as all that follows FROM. */
export interface CoveredTasks {
  /** `tasks t` alone, which is far quicker to read whole. */
  tasks: Sql;
  /** With `assets a`, `probes p` and `last_scan`. */
  joined: Sql;
}

/** A site on a port or an address that has gone leaves no gap. Sources that are off are told once, in the summary. */
export async function coveredTasks(db: TenantDb, scope: CoverageScope): Promise<CoveredTasks> {
  const { tenantId } = db;
  const probes = await db.probeDescription.findMany({ select: { id: true } });
  const gone = goneValues(tenantId);
  const isCurrent = sql`
    t.tenant_id = ${tenantId}::uuid AND (t.site IS NULL AND t.probe <> 'origin' OR t.target NOT IN (${gone}) AND t.address NOT IN (${gone}))
    AND NOT ${WAS_NOT_ASKED}`;
  const isCovered = isNarrowed(scope)
    ? sql`t.asset_id IN (SELECT a.id FROM assets a WHERE ${coveredAssets(db, scope)})`
    : sql`t.asset_id NOT IN (${hiddenOrGoneIds(tenantId)})`;
  return {
    tasks: sql`tasks t WHERE ${isCurrent} AND ${isCovered} AND t.probe = ANY(${probes.map(({ id }) => id)}::text[])`,
    joined: sql`
      tasks t JOIN assets a ON a.tenant_id = t.tenant_id AND a.id = t.asset_id
      JOIN probes p ON p.id = t.probe
      LEFT JOIN (${lastScans(tenantId)}) last_scan ON last_scan.root_asset_id = a.root_asset_id
      WHERE ${isCurrent} AND ${coveredAssets(db, scope)}`,
  };
}
