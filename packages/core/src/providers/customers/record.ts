import { type CustomerRecord, takeLock, type Transaction } from '@foreshore/db';
import { asLockedTenant, inSystem, systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { givenIn, unique, uniqueBy } from '@foreshore/shared/collections';
import { conflict, invalid, notFound } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import {
  contacts,
  type customerChange,
  type CustomerRecordView,
  type RecordChange,
  reportFrequency,
  type tierMove,
} from '@foreshore/shared/schemas/customers';
import { dayOf } from '@foreshore/shared/time';
import type { z } from 'zod';
import { applyTier } from '../tiers/index.ts';
import { settleContract } from './contracts.ts';

/** The caller's customers. An operator also manages the tenants in whose own team they are. */
const customersOf = ({ tenants, isOperator }: Identity): Identity['tenants'] =>
  tenants.filter(({ isStaff }) => isStaff || isOperator);

export const isManagedBy = (caller: Identity, id: string): boolean =>
  customersOf(caller).some((tenant) => tenant.id === id.toLowerCase() && tenant.role === 'admin');

export function requireManaged(caller: Identity, id: string): void {
  if (!isManagedBy(caller, id)) throw notFound('Customer');
}

export const fieldsOf = (record: CustomerRecord | null | undefined): Required<RecordChange> => ({
  contacts: contacts.parse(record?.contacts ?? []),
  tierId: record?.tierId ?? null,
  externalId: record?.externalId ?? null,
  authorisedBy: record?.authorisedBy ?? null,
  contractReference: record?.contractReference ?? null,
  endDate: dayOf(record?.endDate),
  reportEvery: reportFrequency.nullable().parse(record?.reportEvery ?? null),
});

/** The part of a change that differs from what is stored. An empty text clears its field. */
export function differences(record: CustomerRecord | null | undefined, change: RecordChange): RecordChange {
  const stored: Record<string, unknown> = fieldsOf(record);
  const wanted = givenIn({ ...change, contacts: change.contacts && uniqueBy(change.contacts, ({ email }) => email) });
  return Object.fromEntries(
    Object.entries(wanted)
      .map(([name, value]) => [name, value === '' ? null : value] as const)
      .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(stored[name])),
  );
}

/** Stores a change to a customer's record, and does what follows from a new tier, schedule or end date. */
export async function saveRecord(
  system: Transaction,
  actorId: string,
  tenantId: string,
  given: RecordChange,
): Promise<boolean> {
  await takeLock(system, 'customers');
  const change = differences(await system.customerRecord.findUnique({ where: { tenantId } }), given);
  if (Object.keys(change).length === 0) return false;
  const { tierId, externalId, endDate } = change;
  const tier = tierId ? await system.tier.findUnique({ where: { id: tierId } }) : undefined;
  if (tier === null) throw invalid('tierId', 'There is no such tier.');
  if (externalId && (await system.customerRecord.count({ where: { externalId } })))
    throw invalid('externalId', `Another customer has the id ${externalId}.`);

  await asLockedTenant(system, actorId, tenantId, async (db) => {
    const data = {
      ...change,
      ...(endDate !== undefined && { endDate: endDate && new Date(endDate), warnedAtDays: null }),
    };
    await db.customerRecord.upsert({ where: { tenantId }, create: { tenantId, ...data }, update: data });
    const shown = {
      ...change,
      tier: tierId === null ? 'none' : tier?.name,
      contacts: change.contacts?.map(({ email }) => email),
    };
    await recordEvents(db, [{ action: 'customer-record-changed', data: shown }]);
    if (externalId !== undefined) await db.scanAuthority.updateMany({ where: { tenantId }, data: { externalId } });
    if (tierId !== undefined || change.reportEvery !== undefined) await applyTier(db);
    if (endDate !== undefined) await settleContract(db);
  });
  return true;
}

export async function getCustomer({ database }: Runtime, caller: Identity, id: string): Promise<CustomerRecordView> {
  if (!customersOf(caller).some((tenant) => tenant.id === id.toLowerCase())) throw notFound('Customer');
  const { record, ...tenant } = await systemDb(database).tenant.findUniqueOrThrow({
    where: { id },
    include: { record: { include: { tier: true } } },
  });
  return { ...tenant, ...fieldsOf(record), tier: record?.tier ?? null };
}

/** Archived customers count too, since they may come back. */
export async function requireUnusedName(
  system: Transaction,
  caller: Identity,
  name: string,
  id?: string,
): Promise<void> {
  // The caller's tenants were read before the lock, and a call that ran meanwhile may have added this one.
  await takeLock(system, 'customers');
  const theirs = await system.tenant.findMany({
    where: { id: { not: id }, memberships: { some: { userId: caller.id, approved: true } } },
    select: { name: true, archivedAt: true },
  });
  const namesake = theirs.find((tenant) => tenant.name.toLowerCase() === name.toLowerCase());
  if (namesake) throw conflict(`You have ${namesake.archivedAt ? 'an archived' : 'a'} customer named ${name} already.`);
}

export async function changeCustomer(
  runtime: Runtime,
  caller: Identity,
  { id, name, ...change }: z.output<typeof customerChange>,
): Promise<CustomerRecordView> {
  requireManaged(caller, id);
  await inSystem(runtime.database, caller.id, async (system) => {
    if (name && (await system.tenant.count({ where: { id, name: { not: name } } }))) {
      await requireUnusedName(system, caller, name, id);
      await asLockedTenant(system, caller.id, id, async (db) => {
        await db.tenant.update({ where: { id }, data: { name } });
        await recordEvents(db, [{ action: 'customer-record-changed', data: { name } }]);
      });
    }
    await saveRecord(system, caller.id, id, change);
  });
  return getCustomer(runtime, caller, id);
}

export async function moveToTier(
  { database }: Runtime,
  caller: Identity,
  { ids, tierId }: z.output<typeof tierMove>,
): Promise<number> {
  for (const id of ids) requireManaged(caller, id);
  let changed = 0;
  for (const id of unique(ids))
    changed += Number(await inSystem(database, caller.id, (system) => saveRecord(system, caller.id, id, { tierId })));
  return changed;
}
