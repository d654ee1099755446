import { and, sql, type TenantDb } from '@foreshore/db';
import { policyOf } from '../../policy/index.ts';

/** Sets when each root that may be scanned, or each of some, is next due: so many days after its last scan. */
export async function planRescans(db: TenantDb, rootAssetIds?: string[]): Promise<void> {
  const { rescanDays, rescanTime, timeZone } = await policyOf(db);
  const isRepeated = sql`${rescanDays}::int > 0 AND (SELECT NOT scans_once FROM tenants WHERE id = r.tenant_id)`;
  const last = sql`(SELECT max(created_at) FROM scans WHERE tenant_id = r.tenant_id AND root_asset_id = r.asset_id AND host IS NULL)`;
  const next =
    rescanTime === 'any'
      ? sql`${last} + ${rescanDays}::int * interval '24 hours'`
      : sql`((${last} AT TIME ZONE ${timeZone})::date + ${rescanDays}::int + ${rescanTime}::time) AT TIME ZONE ${timeZone}`;
  await db.$executeRaw`
    UPDATE roots r SET next_scan_at = CASE WHEN ${isRepeated} THEN coalesce(${next}, now()) END
    FROM assets a
    WHERE ${and(
      sql`r.tenant_id = ${db.tenantId}::uuid AND a.tenant_id = r.tenant_id AND a.id = r.asset_id AND a.access <> 'none'`,
      rootAssetIds && sql`r.asset_id = ANY(${rootAssetIds}::uuid[])`,
    )}`;
}
