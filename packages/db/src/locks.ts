import type { TenantDb, Transaction } from './database.ts';
import { USE_GENERIC_PLANS } from './kept-plans.ts';
import { LockIsBusy } from './lock-waits.ts';

declare const holdsLock: unique symbol;

/** A transaction that holds its tenant's lock. Only `lockInventory` makes one, so a function that asks for it is safe from other writers. */
export type LockedDb = TenantDb & { readonly [holdsLock]: true };

/** `inTenant` and `inSystem` give a transaction this, and can run it again. */
const heldLocksOf = (db: Transaction): Set<string> | undefined => (db as { heldLocks?: Set<string> }).heldLocks;

/** Takes the lock of this name once no other transaction holds it, until this one ends. */
export async function takeLock(db: Transaction, name: string): Promise<void> {
  const held = heldLocksOf(db);
  if (!held) await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
  else if (!held.has(name)) {
    const taken = await db.$executeRaw`SELECT WHERE pg_try_advisory_xact_lock(hashtextextended(${name}, 0))`;
    if (taken === 0) throw new LockIsBusy(name);
    held.add(name);
  }
}

/**
 * For the rest of a transaction that looks up many rows by key. Postgres expects one row of a tenant that its statistics
 * have not seen yet. Any index that begins with the tenant then seems as good as the right one, and each lookup may read
 * all the tenant's rows. A generic plan is for an average tenant, and is kept for the next transaction.
 */
export async function planForAnyTenant(db: TenantDb): Promise<void> {
  await db.$executeRawUnsafe(USE_GENERIC_PLANS);
}

/**
 * Takes the tenant's turn to change assets, links, tasks, scans or issues, until the transaction ends. One writer at a
 * time means that no two can deadlock, or each miss what the other is about to add.
 */
export async function lockInventory(db: TenantDb): Promise<LockedDb> {
  await takeLock(db, db.tenantId);
  await planForAnyTenant(db);
  return db as LockedDb;
}
