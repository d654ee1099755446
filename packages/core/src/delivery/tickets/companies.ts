import type { TenantDb } from '@foreshore/db';
import { asTenant, systemDb } from '@foreshore/db/system';
import type { TenantContext } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { notFound } from '@foreshore/shared/errors';
import { type Choice, choice, type CompanyMapping, type CustomerCompany } from '@foreshore/shared/schemas/tickets';
import { ownTracker } from './connection.ts';
import { optionReader } from './fields.ts';

const KIND = 'tracker-company';

/** The tenants that can inherit this tenant's tracker, each with its company there. For operators only. */
export async function listCustomerCompanies(context: TenantContext): Promise<CustomerCompany[]> {
  const { site } = (await ownTracker(context)).settings;
  const tenants = await systemDb(context.runtime.database).tenant.findMany({
    where: { id: { not: context.tenantId }, approvedAt: { not: null }, archivedAt: null },
    select: {
      id: true,
      name: true,
      integrations: {
        where: { OR: [{ kind: 'tracker' }, { kind: KIND, slot: site }] },
        select: { kind: true, settings: true },
      },
    },
    orderBy: [{ name: 'asc' }, { id: 'asc' }],
  });
  return tenants.map(({ id, name, integrations }) => ({
    tenantId: id,
    name,
    company: choice.nullable().parse(integrations.find(({ kind }) => kind === KIND)?.settings ?? null),
    hasOwnTracker: integrations.some(({ kind }) => kind === 'tracker'),
  }));
}

async function remap(db: TenantDb, site: string, before: CustomerCompany, company: Choice | null): Promise<void> {
  const { tenantId } = db;
  const key = { tenantId, kind: KIND, slot: site };
  await db.integration.deleteMany({ where: key });
  if (company) await db.integration.create({ data: { ...key, settings: company } });
  // The earlier company may have been someone else's, so its tickets must hear no more of this customer.
  if (before.company && !before.hasOwnTracker)
    await db.ticket.updateMany({ where: { tenantId, site }, data: { site: null } });
  await recordEvents(db, [{ action: 'integration-changed', data: { kind: KIND } }]);
}

/** Saves all of it or, if a customer or a company is not known, none. Returns how many customers changed. */
export async function mapCustomers(
  context: TenantContext & { actorId: string },
  { customers }: CompanyMapping,
): Promise<number> {
  const connection = await ownTracker(context);
  const known = new Map((await listCustomerCompanies(context)).map((customer) => [customer.tenantId, customer]));
  const read = await optionReader(connection, connection.kind.company.option);
  const changes = customers.flatMap(({ tenantId, company: text }) => {
    const before = known.get(tenantId.toLowerCase());
    if (!before) throw notFound('Customer');
    const company = text ? read(text) : null;
    return company?.id === before.company?.id ? [] : [{ before, company }];
  });
  await systemDb(context.runtime.database).$transaction(async (transaction) => {
    for (const { before, company } of changes) {
      const scope = { tenantId: before.tenantId, actorId: context.actorId };
      await asTenant(transaction, scope, (db) => remap(db, connection.settings.site, before, company));
    }
  });
  return changes.length;
}
