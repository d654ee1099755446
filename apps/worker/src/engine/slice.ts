import { setMaxListeners } from 'node:events';
import { recordVisits } from '@foreshore/core/operator';
import type { Runtime } from '@foreshore/core/runtime';
import { seconds } from '@foreshore/shared/time';
import type { Catalogue } from './catalogue.ts';
import { type ClaimedTask, claimTasks, releaseTasks, type TenantTerms, tenantTerms } from './claim.ts';
import type { Lease } from './dispatch/lanes.ts';
import type { Recorder } from './record/recorder.ts';
import type { Supervisor } from './revocation.ts';
import { runTask, visitOf } from './run-task.ts';
import { sharingReads } from './shared-reads.ts';
import { createWaker } from './waker.ts';

/** How many probes talk to one address at a time. */
const ADDRESS_WIDTH = 16;
const PASSIVE_WIDTH = 200;
const DEFAULT_CONCURRENCY = 10;

/** How often a lane with slow tasks in flight looks for work that other lanes have added: less as looks find none. */
const LOOK_AGAIN = { first: seconds(0.25), last: seconds(2) };

export interface Engine {
  runtime: Runtime;
  catalogue: Catalogue;
  record: Recorder;
  supervise: Supervisor;
}

/** Works through one tenant's due tasks in a lane, until there are none or someone else should have a turn. */
export async function runSlice({ runtime, catalogue, record, supervise }: Engine, lease: Lease): Promise<void> {
  const { lane, tenantId, holder, signal: stopping } = lease;
  const running = new Set<ClaimedTask>();
  const waker = createWaker();
  const read = sharingReads(runtime.database, tenantId);
  let terms: TenantTerms | undefined;
  let failure: unknown;
  let lookAgain = LOOK_AGAIN.first;
  setMaxListeners(0, stopping);

  async function run(task: ClaimedTask, currentTerms: TenantTerms): Promise<void> {
    running.add(task);
    try {
      const endTimer = runtime.metrics.probes.startTimer({ probe: task.probe });
      const result = await supervise(task, (revoked) =>
        runTask(runtime, catalogue, { task, terms: currentTerms, read, stopping, revoked }),
      );
      endTimer();
      runtime.metrics.probeOutcomes.inc({ probe: task.probe, outcome: result.outcome });
      if (!stopping.aborted) await record(result);
    } catch (error) {
      failure = error;
    }
    running.delete(task);
    waker.wake();
  }

  async function startMore(): Promise<void> {
    const inFlight = [...running];
    const total = (lease.isAddress ? ADDRESS_WIDTH : PASSIVE_WIDTH) - inFlight.length;
    if (total <= 0) return;
    const byProbe = catalogue.probes.map((probe) => ({
      probe,
      room: (probe.concurrency ?? DEFAULT_CONCURRENCY) - inFlight.filter((task) => task.probe === probe.id).length,
    }));
    const claimed = await runtime.database.inTenant(tenantId, async (db) => {
      const tasks = await claimTasks(db, lane, holder, { total, byProbe });
      await recordVisits(
        db,
        tasks.flatMap((task) => visitOf(catalogue, task)),
      );
      return { tasks, terms: (terms ??= await tenantTerms(db)) };
    });
    lookAgain = claimed.tasks.length > 0 ? LOOK_AGAIN.first : Math.min(2 * lookAgain, LOOK_AGAIN.last);
    for (const task of claimed.tasks) void run(task, claimed.terms);
  }

  do {
    if (running.size > 0) await waker.wait(lookAgain);
    if (!failure && !stopping.aborted && !lease.isWanted())
      await startMore().catch((error: unknown) => (failure = error));
  } while (running.size > 0);

  if (stopping.aborted) await runtime.database.inTenant(tenantId, (db) => releaseTasks(db, lane, holder));
  if (failure) throw failure;
}
