import { Worker } from 'node:worker_threads';
import type { Endpoint } from '@foreshore/shared/values/addresses';
import { type TimedKnock, timedKnock } from './knock.ts';

/** Each message is a list of these, since a message costs more than a knock. */
export type KnockOrder = [id: number, address: string, port: number, timeout: number];
export type KnockResult = [id: number, code: string];

interface Waiting {
  to: Endpoint;
  timeout: number;
  resolve(code: string | Promise<string>): void;
}

/**
 * Knocks from a thread that runs `program`, the build of `knock-thread.ts`. Half of a sweep's time is the kernel's, and
 * so goes to another core. If the thread cannot start or ends, its knocks and all later ones are made on this one.
 */
export function knockFromThread(program: URL): TimedKnock {
  const waiting = new Map<number, Waiting>();
  let orders: KnockOrder[] = [];
  let lastId = 0;
  let thread: Worker | undefined;
  let fallback: TimedKnock | undefined;

  function fallBack(): void {
    fallback ??= timedKnock();
    for (const knock of waiting.values()) knock.resolve(fallback(knock.to, knock.timeout));
    waiting.clear();
  }

  function receive(results: KnockResult[]): void {
    for (const [id, code] of results) {
      waiting.get(id)?.resolve(code);
      waiting.delete(id);
    }
    if (waiting.size === 0) thread?.unref();
  }

  function send(): void {
    try {
      thread ??= new Worker(program, { resourceLimits: { maxYoungGenerationSizeMb: 4 } })
        .on('message', receive)
        .on('error', fallBack)
        .on('exit', fallBack);
      thread.ref();
      thread.postMessage(orders, []);
    } catch {
      fallBack();
    }
    orders = [];
  }

  return (to, timeout) =>
    fallback?.(to, timeout) ??
    new Promise((resolve) => {
      waiting.set(++lastId, { to, timeout, resolve });
      if (orders.push([lastId, to.address, to.port, timeout]) === 1) setImmediate(send);
    });
}
