import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { type Page, type Paging, slicePage } from '@foreshore/shared/schemas/common';
import type { Draft } from '@foreshore/shared/schemas/reports';
import { tenantsFor } from './reach.ts';

/** The runs of reports that wait for the caller to release them, oldest first. */
export async function listDrafts({ database }: Runtime, caller: Identity, paging: Paging): Promise<Page<Draft>> {
  const tenantIds = tenantsFor(caller, 'view', 'Report').map(({ id }) => id);
  const drafts = await systemDb(database).$queryRaw<Draft[]>`
    SELECT run.id, run.created_at AS "createdAt", json_build_object('id', t.id, 'name', t.name) AS tenant,
           json_build_object('id', r.id, 'name', r.name) AS report
    FROM report_runs run JOIN reports r ON r.tenant_id = run.tenant_id AND r.id = run.report_id JOIN tenants t ON t.id = r.tenant_id
    JOIN memberships m ON m.tenant_id = t.id AND m.user_id = ${caller.id}::uuid
    WHERE run.tenant_id = ANY(${tenantIds}::uuid[]) AND run.is_held AND run.ended_at IS NOT NULL
      AND m.role <> 'viewer' AND (m.is_staff OR r.tier_item_id IS NULL)
    ORDER BY run.created_at, run.id`;
  return slicePage(drafts, paging);
}
