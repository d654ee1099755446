import type { Transaction } from './database.ts';

/** Waits until no other transaction holds the lock of this name, and holds it until this one ends. */
export async function takeLock(db: Transaction, name: string): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}
