import type { TenantDb } from '@foreshore/db';
import { type Contact, contacts } from '@foreshore/shared/schemas/customers';

/** The people whom the provider writes to at a customer. An archived customer has none, since its mail has stopped. */
export async function contactsOf(db: TenantDb): Promise<Contact[]> {
  const record = await db.customerRecord.findFirst({ where: { tenantId: db.tenantId, tenant: { archivedAt: null } } });
  return contacts.parse(record?.contacts ?? []);
}

/** The addresses of the provider's admins who serve a customer. */
export async function staffAdminsOf(db: TenantDb): Promise<string[]> {
  const admins = await db.$queryRaw<{ email: string }[]>`
    SELECT email_of(user_id) AS email FROM memberships
    WHERE tenant_id = ${db.tenantId}::uuid AND approved AND is_staff AND role = 'admin' AND NOT awaits_invitation(user_id)`;
  return admins.map(({ email }) => email);
}

/** The addresses of a tenant's own master accounts. */
export async function mastersOf(db: TenantDb): Promise<string[]> {
  const masters = await db.$queryRaw<{ email: string }[]>`
    SELECT email_of(user_id) AS email FROM memberships
    WHERE tenant_id = ${db.tenantId}::uuid AND approved AND is_master AND role = 'admin' AND NOT awaits_invitation(user_id)`;
  return masters.map(({ email }) => email);
}
