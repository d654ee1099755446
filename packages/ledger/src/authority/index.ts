import { type LockedDb, sql } from '@foreshore/db';

/**
 * Call it after changing which roots are verified, or whether the tenant is scanned at all. It ends each period of
 * authority that no longer holds, for `endReason`, and starts one for each root that has none.
 */
export async function recordAuthorities(db: LockedDb, endReason: string): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  const authorised = sql`
    SELECT r.*, t.name FROM roots r JOIN tenants t ON t.id = r.tenant_id
    WHERE r.tenant_id = ${tenant} AND r.verified_at IS NOT NULL AND r.deleting_since IS NULL
      AND t.archived_at IS NULL AND t.contract_ended_at IS NULL`;
  await db.$executeRaw`
    UPDATE scan_authorities SET ended_at = clock_timestamp(), end_reason = ${endReason}
    WHERE tenant_id = ${tenant} AND ended_at IS NULL
      AND (root_asset_id, verified_at) NOT IN (SELECT asset_id, verified_at FROM (${authorised}) r)`;
  await db.$executeRaw`
    INSERT INTO scan_authorities (tenant_id, tenant_name, external_id, root_asset_id, root_value, method, approved_by,
                                  authorised_by, contract_reference, verified_at, started_at)
    SELECT ${tenant}, r.name, (SELECT external_id FROM customer_records WHERE tenant_id = ${tenant}), a.id, a.value,
           r.verification_method, r.approved_by, r.authorised_by, r.contract_reference, r.verified_at, clock_timestamp()
    FROM (${authorised}) r JOIN assets a ON a.tenant_id = ${tenant} AND a.id = r.asset_id
    WHERE a.id NOT IN (SELECT root_asset_id FROM scan_authorities WHERE tenant_id = ${tenant} AND ended_at IS NULL)`;
}

export async function countAuthorisedScan(db: LockedDb, rootAssetId: string, startedAt: Date): Promise<void> {
  await db.$executeRaw`
    UPDATE scan_authorities
    SET scan_count = scan_count + 1, first_scan_at = coalesce(first_scan_at, ${startedAt}), last_scan_at = ${startedAt}
    WHERE tenant_id = ${db.tenantId}::uuid AND root_asset_id = ${rootAssetId}::uuid AND ended_at IS NULL`;
}
