import { setMaxListeners } from 'node:events';
import type { Runtime } from '@foreshore/runtime';
import { seconds } from '@foreshore/shared/time';
import type { Recorder } from '../record/recorder.ts';
import {
  type ClaimedTask,
  type Claimer,
  createWaker,
  type Lease,
  releaseTasks,
  type TenantTerms,
} from '../schedule/index.ts';
import type { Catalogue } from './catalogue.ts';
import type { Recall } from './recall.ts';
import type { Supervisor } from './revocation.ts';
import { runTask } from './run-task.ts';
import type { Runners } from './runners.ts';

/** How many probes talk to one address at a time. */
const ADDRESS_WIDTH = 16;
const PASSIVE_WIDTH = 200;

/** How often a lane with slow tasks in flight looks for work that other lanes have added: less as looks find none. */
const LOOK_AGAIN = { first: seconds(1), last: seconds(2) };

export interface Engine {
  runtime: Runtime;
  catalogue: Catalogue;
  claim: Claimer;
  recall: Recall;
  record: Recorder;
  supervise: Supervisor;
  runnerFor: Runners['runnerFor'];
}

/** Works through one tenant's due tasks in a lane, until there are none or someone else should have a turn. */
export async function runSlice(engine: Engine, lease: Lease): Promise<void> {
  const { runtime, catalogue, claim, recall, record, supervise } = engine;
  const { lane, tenantId, locationId, holder, signal: stopping } = lease;
  const runner = engine.runnerFor(lease);
  const running = new Set<ClaimedTask>();
  const waker = createWaker();
  let isFirst = true;
  let failure: unknown;
  let lookAgain = LOOK_AGAIN.first;
  setMaxListeners(0, stopping);

  async function run(task: ClaimedTask, terms: TenantTerms): Promise<void> {
    running.add(task);
    try {
      const endTimer = runtime.metrics.probes.startTimer({ probe: task.probe });
      const result = await supervise(task, (revoked) =>
        runTask(runtime, catalogue, { task, terms, recall, runner, stopping, revoked }),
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
    const room = (lease.isAddress ? ADDRESS_WIDTH : PASSIVE_WIDTH) - running.size;
    if (room <= 0) return;
    const byProbe: Record<string, number> = {};
    for (const { probe } of running) byProbe[probe] = (byProbe[probe] ?? 0) + 1;
    const wish = { lane, locationId, holder, room, running: byProbe };
    const claimed = await claim({ ...wish, tenantId, origin: runner.origin, isFirst });
    isFirst = false;
    lookAgain = claimed.tasks.length > 0 ? LOOK_AGAIN.first : Math.min(2 * lookAgain, LOOK_AGAIN.last);
    for (const task of claimed.tasks) void run(task, claimed.terms);
  }

  // A task that ends during a claim may have added work that the claim did not see.
  for (let wasBusy = true; wasBusy || running.size > 0;) {
    if (running.size > 0) await waker.wait(lookAgain);
    wasBusy = running.size > 0;
    if (!failure && !stopping.aborted && !lease.isWanted())
      await startMore().catch((error: unknown) => (failure = error));
  }

  runner.end();
  if (stopping.aborted) await runtime.database.inTenant(tenantId, (db) => releaseTasks(db, lane, holder));
  if (failure) throw failure;
}
