import { sql } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { groupBy } from '@foreshore/shared/collections';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { CustomerChange, CustomerChangeQuery } from '@foreshore/shared/schemas/desk';
import { changeCondition, changeViews } from '../../inventory/changes/index.ts';
import { acrossTenants, tenantsFor } from '../portfolio/reach.ts';

const NEWEST_FIRST = sql`ORDER BY e.created_at DESC, e.id DESC`;

/** What appeared, went away or changed at all the caller's tenants, newest first. */
export async function listAllChanges(
  { database }: Runtime,
  caller: Identity,
  query: CustomerChangeQuery,
): Promise<Page<CustomerChange>> {
  const tenants = tenantsFor(caller, 'view', 'Asset', query.tenantID);
  if (tenants.length === 0) return toPage([], query, 0);
  const system = systemDb(database);
  const offset = offsetOf(query);
  const latest = acrossTenants(
    tenants,
    (tenantId) => sql`
      SELECT e.tenant_id, e.id, e.created_at FROM events e WHERE ${changeCondition({ tenantId }, query)}
      ${NEWEST_FIRST} LIMIT ${offset + query.size}`,
  );
  const shown = await system.$queryRaw<{ tenantId: string; id: string }[]>`
    SELECT e.tenant_id AS "tenantId", e.id::text FROM (${latest}) e ${NEWEST_FIRST} LIMIT ${query.size} OFFSET ${offset}`;
  const counts = acrossTenants(
    tenants,
    (tenantId) => sql`SELECT count(*) FROM events e WHERE ${changeCondition({ tenantId }, query)}`,
  );
  const [{ total }] = await system.$queryRaw<
    [{ total: number }]
  >`SELECT sum(count)::int AS total FROM (${counts}) counts`;

  const byTenant = groupBy(shown, ({ tenantId }) => tenantId);
  const changes = new Map<string, CustomerChange>();
  for (const tenant of tenants) {
    const ids = byTenant.get(tenant.id)?.map(({ id }) => id);
    const views = ids ? await database.inTenant(tenant.id, (db) => changeViews(db, ids)) : [];
    for (const view of views) changes.set(view.id, { ...view, tenant });
  }
  return toPage(
    shown.flatMap(({ id }) => changes.get(id) ?? []),
    query,
    total,
  );
}
