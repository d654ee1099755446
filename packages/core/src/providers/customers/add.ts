import type { LockedDb, Transaction } from '@foreshore/db';
import { asLockedTenant, inSystem } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { uniqueBy } from '@foreshore/shared/collections';
import { invalid } from '@foreshore/shared/errors';
import type { AssetKey } from '@foreshore/shared/graph';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { newCustomer } from '@foreshore/shared/schemas/customers';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import { truncate } from '@foreshore/shared/text';
import { readRoot } from '@foreshore/shared/values/roots';
import type { z } from 'zod';
import { addToScope, identityOf, standingsOf } from '../../inventory/roots/index.ts';
import { admit, admitStaffOfAll } from '../portfolio/staff.ts';
import { requireUnusedName, saveRecord } from './record.ts';

/** A customer with no login of its own. Whoever makes it joins it as staff. */
export async function createTenant(db: Transaction, caller: Identity, name: string): Promise<TenantRef> {
  await requireUnusedName(db, caller, name);
  const tenant = await db.tenant.create({ data: { name, approvedAt: new Date() } });
  await db.staff.createMany({ data: { userId: caller.id, role: 'admin' }, skipDuplicates: true });
  await admit(db, caller.id, caller, 'admin', [tenant.id]);
  await admitStaffOfAll(db, caller.id, tenant.id);
  return tenant;
}

/** Returns the keys that the tenant lacks, and adds them unless told not to. */
export async function addMissingRoots(db: LockedDb, keys: AssetKey[], dryRun = false): Promise<AssetKey[]> {
  const standings = await standingsOf(db, keys);
  const missing = uniqueBy(keys, identityOf).filter(
    (key) => (standings.get(identityOf(key))?.kind ?? 'within') === 'within',
  );
  if (!dryRun) await addToScope(db, missing, standings);
  return missing;
}

export async function addCustomer(
  { database }: Runtime,
  caller: Identity,
  { name, roots, ...record }: z.output<typeof newCustomer>,
): Promise<TenantRef> {
  const keys = roots.map((text) => {
    const reading = readRoot(text);
    if ('problem' in reading) throw invalid('roots', `${truncate(text, 60)}: ${reading.problem}`);
    return reading.key;
  });
  return inSystem(database, caller.id, async (system) => {
    const tenant = await createTenant(system, caller, name);
    await saveRecord(system, caller.id, tenant.id, record);
    await asLockedTenant(system, caller.id, tenant.id, (db) => addMissingRoots(db, keys));
    return tenant;
  });
}
