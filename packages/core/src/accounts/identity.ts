import { systemDb } from '@foreshore/db/system';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { Runtime } from '../runtime/index.ts';

/** Who a user is, read afresh for every call. With no tenant asked for it is their first; with one that is not theirs, none. */
export async function identify({ database }: Runtime, userId: string, tenantId?: string): Promise<Identity> {
  const { id, email, isOperator, memberships } = await systemDb(database).user.findUniqueOrThrow({
    where: { id: userId },
    include: { memberships: { include: { tenant: true }, orderBy: { createdAt: 'asc' } } },
  });
  const tenants = memberships.map(({ tenant, role, isMaster }) => ({
    id: tenant.id,
    name: tenant.name,
    role,
    isMaster,
  }));
  return {
    id,
    email,
    isOperator,
    tenants,
    tenant: tenants.find((tenant) => !tenantId || tenant.id === tenantId) ?? null,
  };
}
