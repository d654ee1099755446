import type { TenantDb } from '@foreshore/db';
import { type Contact, contacts } from '@foreshore/shared/schemas/customers';

/** The people whom the provider writes to at a customer. An archived customer has none, since its mail has stopped. */
export async function contactsOf(db: TenantDb): Promise<Contact[]> {
  const record = await db.customerRecord.findFirst({ where: { tenantId: db.tenantId, tenant: { archivedAt: null } } });
  return contacts.parse(record?.contacts ?? []);
}
