import { systemDb } from '@foreshore/db/system';
import type { Credential } from '@foreshore/shared/abilities';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { Runtime } from '../runtime/index.ts';

/** What a login or an API key stands for. */
export interface Bearer {
  userId: string;
  credential: Credential;
  onlyTenantId?: string | null;
}

/** Who a user is, read afresh for every call. With no tenant asked for it is their first; with one that is not theirs, none. */
export async function identify(
  { database }: Runtime,
  { userId, credential, onlyTenantId }: Bearer,
  tenantId?: string,
): Promise<Identity> {
  const user = await systemDb(database).user.findUniqueOrThrow({
    where: { id: userId },
    include: {
      staff: true,
      memberships: {
        where: { approved: true, tenantId: onlyTenantId ?? undefined },
        include: { tenant: { select: { id: true, name: true, kind: true, planExpiredAt: true } } },
        orderBy: [{ createdAt: 'asc' }, { tenantId: 'asc' }],
      },
    },
  });
  const needsTwoFactorSetup = user.mustUseTwoFactor && !user.twoFactorEnabledAt;
  const spansTenants = !needsTwoFactorSetup && !user.awaitsInvitation && !onlyTenantId;
  const tenants = user.memberships
    .filter(({ isStaff }) => !needsTwoFactorSetup && !(isStaff && user.awaitsInvitation))
    .map(({ tenant: { kind, planExpiredAt, ...tenant }, role, isMaster, isStaff }) => ({
      ...tenant,
      role,
      isMaster: isMaster || isStaff,
      isStaff,
      isTrial: kind === 'trial',
      isExpired: planExpiredAt !== null,
    }));
  return {
    id: user.id,
    email: user.email,
    isOperator: user.isOperator && spansTenants,
    isStaffAdmin: user.staff?.role === 'admin' && spansTenants,
    isDemo: user.isDemo,
    credential,
    needsTwoFactorSetup,
    tenants,
    tenant: tenants.find((tenant) => !tenantId || tenant.id === tenantId) ?? null,
  };
}
