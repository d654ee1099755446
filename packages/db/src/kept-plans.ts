import { seconds } from '@foreshore/shared/time';
import type pg from 'pg';
import { Prisma } from './generated/client.ts';

/** What `planForAnyTenant` sends. */
export const USE_GENERIC_PLANS = "SELECT set_config('plan_cache_mode', 'force_generic_plan', true)";

const MARK = '/* prepared */';

/** Begins a statement that runs often and takes longer to plan than to run. Postgres decides whether one plan will do. */
export const PREPARED = Prisma.raw(MARK);

/** A plan that suits a small table is ruinous once it has grown, and a first scan fills tables in seconds. */
const PLAN_LIFE = seconds(5);
const MOST_STATEMENTS = 200;

let outdatedAt = 0;

/** For when one transaction may have made a table many times larger. It holds for this process's connections. */
export function outdatePlans(): void {
  outdatedAt = performance.now();
}

/** Prisma's own queries are quick to plan, and their text changes with the length of each list. */
const isPrismas = (text: string): boolean => text.includes('"public".');

/**
 * Makes a connection prepare the statements that are marked, and those of a transaction that has asked for generic plans.
 * Those are the same whatever the values, and planning them anew would be half of Postgres's work in a scan.
 */
export function keepPlans(client: pg.PoolClient): void {
  const send = client.query.bind(client) as (...given: unknown[]) => unknown;
  const names = new Map<string, string>();
  let isGeneric = false;
  let plannedSince = performance.now();

  function sendPrepared(config: pg.QueryConfig, rest: unknown[]): unknown {
    const { text } = config;
    if (!names.has(text) && names.size < MOST_STATEMENTS && !isPrismas(text)) names.set(text, `kept ${names.size}`);
    return send({ ...config, name: names.get(text) }, ...rest);
  }

  function withFreshPlans(work: () => unknown): unknown {
    if (plannedSince > outdatedAt && performance.now() - plannedSince < PLAN_LIFE) return work();
    plannedSince = performance.now();
    // Should this fail, so does the statement, which tells its caller.
    return (send('DISCARD PLANS') as Promise<unknown>).then(work, work);
  }

  function query(config: pg.QueryConfig, ...rest: unknown[]): unknown {
    const { text } = config as Partial<pg.QueryConfig>;
    if (text === undefined || /^(?:BEGIN|COMMIT|ROLLBACK)$/.test(text)) isGeneric = false;
    else if (isGeneric) return sendPrepared(config, rest);
    else if (text.startsWith(MARK)) return withFreshPlans(() => sendPrepared(config, rest));
    if (text !== USE_GENERIC_PLANS) return send(config, ...rest);

    isGeneric = true;
    return withFreshPlans(() => send(config, ...rest));
  }
  client.query = query as typeof client.query;
}
