import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { PREPARED } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import type { Probe } from '@foreshore/scanner';
import { seconds } from '@foreshore/shared/time';
import { z } from 'zod';
import { ENGINE_CHANNEL } from '../due.ts';
import { advanceScans } from '../scans/advance.ts';
import type { Timing } from '../timing.ts';
import { offerLanes } from './lanes.ts';
import { createLeases, type Lease } from './leases.ts';
import { createWaker } from './waker.ts';

const QUEUE = 'lanes';

/** How long dealing waits for one tenant's scans to start or end, and for how many tenants it may leave that running. */
const PATIENCE = seconds(0.25);
const MOST_ADVANCING = 6;

/**
 * However often it is woken, dealing rests this many times as long as it took. It looks at every lane with work, so in a
 * large scan a round that finds nothing is a waste.
 */
const REST = { usually: 2, afterWaste: 10 };
const QUICK = seconds(0.015);

const offerSchema = z.object({
  lane: z.string(),
  tenantId: z.string(),
  locationId: z.string().nullable().default(null),
  isAddress: z.boolean(),
});

/** Starts dealing due lanes to the queue, and taking them from there for `runLane`. Returns how to stop. */
export function startDispatcher(
  { database, queues, log, settings }: Runtime,
  { probes, timing }: { probes: readonly Probe[]; timing: Timing },
  runLane: (lease: Lease) => Promise<void>,
): () => Promise<void> {
  const db = systemDb(database);
  const shutdown = new AbortController();
  const { signal: stopping } = shutdown;
  setMaxListeners(0, stopping);
  const waker = createWaker();
  const slots = settings.SCAN_CONCURRENCY;
  const withLease = createLeases(db, { timing, slots, stopping });

  // A tenant's inventory can be locked for minutes, as by a cascade, and the other tenants must not wait for that.
  const advancing = new Map<string, Promise<void>>();
  async function advance(tenantId: string): Promise<void> {
    if (advancing.has(tenantId) || advancing.size >= MOST_ADVANCING) return;
    const work = advanceScans(database, tenantId, probes)
      .catch((error: unknown) => log.error({ err: error, tenantId }, 'Could not start or end a scan'))
      .finally(() => advancing.delete(tenantId));
    advancing.set(tenantId, work);
    await Promise.race([work, sleep(PATIENCE)]);
  }

  /** Returns whether there was anything to do. */
  async function dispatch(): Promise<boolean> {
    const waiting = await db.$queryRaw<{ tenantId: string }[]>`${PREPARED}
      SELECT DISTINCT tenant_id AS "tenantId" FROM scans s
      WHERE ended_at IS NULL
        AND NOT EXISTS (SELECT FROM scan_items WHERE tenant_id = s.tenant_id AND scan_id = s.id AND NOT is_settled)`;
    for (const { tenantId } of waiting) await advance(tenantId);
    const offers = await offerLanes(db, slots);
    for (const offer of offers) {
      await queues.queue(QUEUE).add('slice', offer, { attempts: 1, removeOnComplete: true, removeOnFail: true });
    }
    return waiting.length + offers.length > 0;
  }

  async function keepDispatching(): Promise<void> {
    while (!stopping.aborted) {
      const began = performance.now();
      const wasNeeded = await dispatch().catch((error: unknown) => log.warn({ err: error }, 'Could not deal out work'));
      const took = performance.now() - began;
      await sleep(Math.min(timing.poll, took * (wasNeeded || took < QUICK ? REST.usually : REST.afterWaste)));
      await waker.wait(timing.poll);
    }
  }

  const stopWorking = queues.work(QUEUE, slots, async ({ data }) => {
    await withLease(offerSchema.parse(data), (lease) => {
      waker.wake();
      return runLane(lease);
    }).catch((error: unknown) => log.warn({ err: error }, 'A lane was given up, and will be tried again'));
    waker.wake();
  });
  const stopListening = database.listen(ENGINE_CHANNEL, waker.wake);
  const dispatching = keepDispatching();

  return async () => {
    shutdown.abort();
    waker.wake();
    await Promise.all([dispatching, stopListening(), stopWorking()]);
    await Promise.all(advancing.values());
  };
}
