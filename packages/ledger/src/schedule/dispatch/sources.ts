import { rowsOf, sql, type TenantDb } from '@foreshore/db';
import type { ClaimedTask } from './claim.ts';

/** Where a lane's tasks run. */
export interface Origin {
  /** The location's name, or null for the server. */
  location: string | null;
  addresses: string[];
}

/** For `scans s`: where its work came from, as JSON. */
export const SCAN_SOURCES = sql`(
  SELECT coalesce(json_agg(json_build_object('location', nullif(location, ''), 'addresses', addresses) ORDER BY location), '[]')
  FROM (SELECT location, array_remove(array_agg(address ORDER BY address), '') AS addresses FROM scan_sources
        WHERE tenant_id = s.tenant_id AND scan_id = s.id GROUP BY location) sources)`;

/** Notes where tasks are about to run, on the scans that owe them. */
export async function recordSources(db: TenantDb, runs: { origin: Origin; tasks: ClaimedTask[] }[]): Promise<void> {
  const rows = runs
    .filter(({ tasks }) => tasks.length > 0)
    .map(({ origin: { location, addresses }, tasks }) => ({
      location: location ?? '',
      addresses: addresses.length > 0 ? addresses : [''],
      taskIds: tasks.map(({ id }) => id),
    }));
  if (rows.length === 0) return;
  await db.$executeRaw`
    INSERT INTO scan_sources (tenant_id, scan_id, location, address)
    SELECT DISTINCT ${db.tenantId}::uuid, scan_id, location, address
    FROM ${rowsOf(rows, { location: 'text', addresses: 'text[]', taskIds: 'uuid[]' })}, unnest(addresses) address, LATERAL (
      SELECT scan_id FROM scan_items WHERE task_id = ANY("taskIds") AND NOT is_settled OFFSET 0) owing
    ORDER BY 2, 3, 4 ON CONFLICT DO NOTHING`;
}
