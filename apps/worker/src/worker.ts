import { startCollector } from '@foreshore/core/collector';
import { announceWorker, followBlockList } from '@foreshore/core/operator';
import type { Runtime } from '@foreshore/core/runtime';
import { checks } from './checks/index.ts';
import type { Catalogue } from './engine/catalogue.ts';
import { startEngine } from './engine/dispatch/engine.ts';
import { DEFAULT_TIMING, type Timing } from './engine/timing.ts';
import { jobHandlers } from './jobs/index.ts';
import { startJobs } from './jobs/runner.ts';
import { interpreters, probes } from './probes/index.ts';

export interface Worker {
  /** Hands unfinished work back to the schedule, and waits for the jobs in flight. */
  stop(): Promise<void>;
}

export async function startWorker(
  runtime: Runtime,
  { catalogue, timing }: { catalogue?: Partial<Catalogue>; timing?: Partial<Timing> } = {},
): Promise<Worker> {
  const stopFollowing = await followBlockList(runtime);
  const signOff = await announceWorker(runtime);
  const stopEngine = await startEngine(
    runtime,
    { probes: probes.filter((probe) => !probe.isOff?.(runtime.settings)), interpreters, checks, ...catalogue },
    { ...DEFAULT_TIMING, ...timing },
  );
  const stopJobs = await startJobs(runtime, jobHandlers);
  const stopCollecting = await startCollector(runtime);
  return {
    async stop() {
      await Promise.all([stopEngine(), stopJobs(), stopCollecting()]);
      stopFollowing();
      await signOff();
    },
  };
}
