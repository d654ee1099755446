import { seconds } from '@foreshore/shared/time';
import type pg from 'pg';

/** What `planForAnyTenant` sends. */
export const USE_GENERIC_PLANS = "SELECT set_config('plan_cache_mode', 'force_generic_plan', true)";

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
 * Makes a connection prepare the statements of a transaction that has asked for generic plans. Those are the same
 * whatever the values, and planning them anew would be half of Postgres's work in a scan.
 */
export function keepPlans(client: pg.PoolClient): void {
  const send = client.query.bind(client) as (...given: unknown[]) => unknown;
  const names = new Map<string, string>();
  let isGeneric = false;
  let plannedSince = performance.now();

  function nameOf(text: string): string | undefined {
    if (!names.has(text) && names.size < MOST_STATEMENTS && !isPrismas(text)) names.set(text, `kept ${names.size}`);
    return names.get(text);
  }

  function query(config: unknown, ...rest: unknown[]): unknown {
    const { text } = config as Partial<pg.QueryConfig>;
    if (text === undefined || /^(?:BEGIN|COMMIT|ROLLBACK)$/.test(text)) isGeneric = false;
    else if (isGeneric) return send({ ...(config as pg.QueryConfig), name: nameOf(text) }, ...rest);
    if (text !== USE_GENERIC_PLANS) return send(config, ...rest);

    isGeneric = true;
    if (plannedSince > outdatedAt && performance.now() - plannedSince < PLAN_LIFE) return send(config, ...rest);
    plannedSince = performance.now();
    return (send('DISCARD PLANS') as Promise<unknown>).then(() => send(config, ...rest));
  }
  client.query = query as typeof client.query;
}
