import { likeEscaped, lockInventory, type Tenant } from '@foreshore/db';
import { type SystemDb, systemDb } from '@foreshore/db/system';
import { applyScanPolicy, wakeEngine } from '@foreshore/ledger/schedule';
import type { Runtime } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { notFound } from '@foreshore/shared/errors';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { tenantChange, tenantQuery, TenantSummary, Usage } from '@foreshore/shared/schemas/operator';
import { dayOf } from '@foreshore/shared/time';
import type { z } from 'zod';
import { admitStaffOfAll } from '../../providers/portfolio/index.ts';

/** Counts only: an operator sees a tenant's data no other way than as its member. */
async function summariesOf(db: SystemDb, tenants: Tenant[]): Promise<TenantSummary[]> {
  const rows = await db.$queryRaw<(Usage & { owners: string[] })[]>`
    SELECT counted.*, people.* FROM unnest(${tenants.map(({ id }) => id)}::uuid[]) WITH ORDINALITY AS t(id, place),
    LATERAL (
      SELECT count(*) FILTER (WHERE is_root)::int AS roots, count(*) FILTER (WHERE type = 'domain')::int AS names,
             count(*) FILTER (WHERE type IN ('ipv4', 'ipv6'))::int AS addresses
      FROM assets WHERE tenant_id = t.id AND standing = 'inventory' AND NOT is_false_positive) counted,
    LATERAL (
      SELECT count(*)::int AS members, coalesce(array_agg(u.email ORDER BY u.email) FILTER (WHERE m.is_master), '{}') AS owners
      FROM memberships m JOIN users u ON u.id = m.user_id WHERE m.tenant_id = t.id AND m.approved AND NOT m.is_staff) people
    ORDER BY place`;
  return rows.flatMap(({ owners, ...usage }, index) => (tenants[index] ? [{ ...tenants[index], owners, usage }] : []));
}

export async function tenantSummaryOf(
  { database }: Runtime,
  id: string,
): Promise<TenantSummary & { isScanningPaused: boolean; endDate: string | null }> {
  const db = systemDb(database);
  const [summary] = await summariesOf(db, await db.tenant.findMany({ where: { id } }));
  if (!summary) throw notFound('Tenant');
  const record = await db.customerRecord.findUnique({ where: { tenantId: id } });
  return {
    ...summary,
    endDate: dayOf(record?.endDate),
    isScanningPaused: summary.pausedAt !== null || (await db.instancePause.count()) > 0,
  };
}

export async function listTenants(
  { database }: Runtime,
  query: z.output<typeof tenantQuery>,
): Promise<Page<TenantSummary>> {
  const db = systemDb(database);
  const where = {
    name: { contains: likeEscaped(query.nameIncludes ?? ''), mode: 'insensitive' } as const,
    ...(query.isApproved !== undefined && { approvedAt: query.isApproved ? { not: null } : null }),
  };
  const tenants = await db.tenant.findMany({
    where,
    orderBy: [{ approvedAt: { sort: 'desc', nulls: 'first' } }, { id: 'asc' }],
    skip: offsetOf(query),
    take: query.size,
  });
  return toPage(await summariesOf(db, tenants), query, await db.tenant.count({ where }));
}

function since(isOn: boolean | undefined, current: Date | null): Date | null {
  return (isOn ?? current) ? (current ?? new Date()) : null;
}

/** The tenant's audit log shows the change, and who made it. */
export async function changeTenant(
  { database }: Runtime,
  operatorId: string,
  { id, ...change }: z.output<typeof tenantChange>,
): Promise<void> {
  const { isApproved, isPaused, ...plain } = change;
  await database.inTenant(
    id,
    async (tenantDb) => {
      const db = await lockInventory(tenantDb);
      const tenant = await db.tenant.findUnique({ where: { id } });
      if (!tenant) throw notFound('Tenant');
      await db.tenant.update({
        where: { id },
        data: {
          ...plain,
          approvedAt: since(isApproved, tenant.approvedAt),
          pausedAt: since(isPaused, tenant.pausedAt),
        },
      });
      await recordEvents(db, [{ action: 'tenant-changed', data: change }]);
      if (isApproved !== undefined) await applyScanPolicy(db);
      await wakeEngine(db);
    },
    operatorId,
  );
  if (isApproved) await systemDb(database).$transaction((db) => admitStaffOfAll(db, operatorId, id));
}
