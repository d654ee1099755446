import {
  type Database,
  scoped,
  systemClient,
  systemTransaction,
  TENANT_ROLE,
  type TenantDb,
  type Transaction,
} from './database.ts';
import type { PrismaClient } from './generated/client.ts';
import { type LockedDb, lockInventory } from './locks.ts';
import { originOf } from './origin.ts';

export type SystemDb = PrismaClient;

/** The handle that sees every tenant. The linter confines it to sign-in, dispatch, feeds and the operator's pages. */
export const systemDb = (database: Database): SystemDb => database[systemClient];

/** A system transaction that takes locks. It runs in `party`'s turn, and waits for a busy lock as `inTenant` does. */
export const inSystem = <T>(database: Database, party: string, work: (db: Transaction) => Promise<T>): Promise<T> =>
  database[systemTransaction](party, work);

/**
 * Runs part of a system transaction as one tenant, for a change that must be whole across both, such as a sign-up.
 * Nothing else may use the transaction meanwhile. What is left for after the commit goes to `afterCommit`.
 */
export async function asTenant<T>(
  transaction: Transaction,
  { tenantId, actorId, afterCommit }: Pick<TenantDb, 'tenantId' | 'actorId'> & Partial<Pick<TenantDb, 'afterCommit'>>,
  work: (db: TenantDb) => Promise<T>,
): Promise<T> {
  await transaction.$executeRaw`
    SELECT set_config('role', ${TENANT_ROLE}, true), set_config('foreshore.tenant_id', ${tenantId}, true),
           set_config('foreshore.actor_id', ${actorId ?? ''}, true), set_config('foreshore.origin', ${originOf(actorId)}, true)`;
  const scope = { tenantId, actorId, afterCommit: afterCommit ?? refuseLaterWork };
  const result = await work(scoped(transaction, scope));
  await transaction.$executeRaw`SELECT set_config('role', 'none', true)`;
  return result;
}

/** The same, under the tenant's lock. */
export const asLockedTenant = <T>(
  transaction: Transaction,
  actorId: string,
  tenantId: string,
  work: (db: LockedDb) => Promise<T>,
): Promise<T> => asTenant(transaction, { tenantId, actorId }, async (db) => work(await lockInventory(db)));

function refuseLaterWork(): never {
  throw new Error('Give asTenant an afterCommit, and run what it collects once the transaction has committed');
}
