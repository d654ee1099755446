import { minutes, seconds } from '@foreshore/shared/time';
import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import { openPool } from './connection.ts';
import { type Prisma, PrismaClient } from './generated/client.ts';
import { keepPlans } from './kept-plans.ts';
import { listen } from './listen.ts';
import { createTransactor } from './lock-waits.ts';
import { originOf } from './origin.ts';
import { createShares, type InTurn } from './requests.ts';

export type Transaction = Prisma.TransactionClient;

/** One transaction that sees one tenant. Queries still name the tenant: row-level security is the second wall. */
export interface TenantDb extends Transaction {
  readonly tenantId: string;
  /** The person on whose behalf it runs, for the audit log. It also decides whether internal comments show. Null for the system. */
  readonly actorId: string | null;
  /** Runs once the transaction has committed, for work that must see its rows, such as a job. */
  afterCommit(work: () => Promise<unknown>): void;
}

/** A view of a transaction with some properties added. The transaction is Prisma's, and is left as it is. */
export const scoped = <Scope extends object>(transaction: Transaction, scope: Scope): Transaction & Scope =>
  new Proxy(scope, {
    get: (own, key): unknown => Reflect.get(Object.hasOwn(own, key) ? own : transaction, key),
  }) as Transaction & Scope;

export const systemClient = Symbol('system client');
export const systemTransaction = Symbol('system transaction');

export interface Database {
  /**
   * Runs one unit of database work, in the tenant's turn. Never hold it open across a network call or a stream. If it
   * finds a lock busy it is rolled back and run again later, so it must change nothing else before it has its locks.
   */
  inTenant<T>(tenantId: string, work: (db: TenantDb) => Promise<T>, actorId?: string): Promise<T>;
  /** For reading with the system handle on someone's behalf: counts it against their share of the pool. */
  inTurn: InTurn;
  /** Calls back on each NOTIFY, and with no payload after a reconnection, since some may have been missed. Returns how to stop. */
  listen(channel: string, onNotice: (payload?: string) => void): () => Promise<void>;
  /** For the rate limiter, which sends its own SQL about the table `rate_counts`. */
  readonly rateCounts: object;
  /** Resolves when each pool has given a connection that answers. */
  ping(): Promise<void>;
  close(): Promise<void>;
  readonly [systemClient]: PrismaClient;
  [systemTransaction]<T>(party: string, work: (db: Transaction) => Promise<T>): Promise<T>;
}

export const TENANT_ROLE = 'foreshore_tenant';

/** Prisma gives up on a transaction after this long, but would leave its last statement running with the locks. */
const LONGEST_TRANSACTION = minutes(5);

const clientOn = (pool: pg.Pool): PrismaClient =>
  new PrismaClient({
    adapter: new PrismaPg(pool),
    // Any other format takes a stack trace for every query, in case it fails.
    errorFormat: 'minimal',
    transactionOptions: { maxWait: seconds(30), timeout: LONGEST_TRANSACTION },
  });

export function openDatabase(url: string): Database {
  const tenantPool = openPool(url, 10, { role: TENANT_ROLE, statement_timeout: String(LONGEST_TRANSACTION) });
  const systemPool = openPool(url, 6, {});
  for (const pool of [tenantPool, systemPool]) pool.on('connect', keepPlans);
  const tenant = clientOn(tenantPool);
  const system = clientOn(systemPool);
  const inTurn = createShares();
  const transact = createTransactor(inTurn);

  return {
    [systemClient]: system,
    [systemTransaction]: (party, work) => transact(system, party, (db, heldLocks) => work(scoped(db, { heldLocks }))),
    inTurn,
    rateCounts: systemPool,

    async inTenant(tenantId, work, actorId) {
      let committed: (() => Promise<unknown>)[] = [];
      const result = await transact(tenant, tenantId, async (transaction, heldLocks) => {
        committed = [];
        // The role is set again because a URL's own `options` replace the pool's.
        await transaction.$executeRaw`
          SELECT set_config('role', ${TENANT_ROLE}, true), set_config('foreshore.tenant_id', ${tenantId}, true),
                 set_config('foreshore.actor_id', ${actorId ?? ''}, true), set_config('foreshore.origin', ${originOf(actorId)}, true)`;
        const scope = { tenantId, actorId: actorId ?? null, heldLocks, afterCommit: committed.push.bind(committed) };
        return work(scoped(transaction, scope));
      });
      for (const step of committed) await step();
      return result;
    },

    listen: (channel, onNotice) => listen(url, channel, onNotice),

    async ping() {
      await Promise.all([systemPool, tenantPool].map((pool) => pool.query('SELECT 1')));
    },

    async close() {
      await Promise.all([tenant.$disconnect(), system.$disconnect()]);
      await Promise.all([tenantPool.end(), systemPool.end()]);
    },
  };
}
