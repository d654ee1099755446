import { announceWorker, followBlockList } from '@foreshore/core/operator/administration';
import { openCatalogue, type ScanningParts } from '@foreshore/core/scanning';
import { startEngine } from '@foreshore/ledger/engine';
import { DEFAULT_TIMING, type Timing } from '@foreshore/ledger/schedule';
import type { Runtime } from '@foreshore/runtime';
import { systemThreads } from '@foreshore/scanner';
import { startCollector } from '@foreshore/traffic/collector';
import { jobHandlers } from './jobs/index.ts';
import { startJobs } from './jobs/runner.ts';

export interface Worker {
  /** Hands unfinished work back to the schedule, and waits for the jobs in flight. */
  stop(): Promise<void>;
}

interface Options {
  catalogue?: Partial<ScanningParts>;
  timing?: Partial<Timing>;
  /** Threads dial the real network, whatever the runtime's transport is. */
  usesThreads?: boolean;
}

export async function startWorker(runtime: Runtime, { catalogue, timing, usesThreads }: Options = {}): Promise<Worker> {
  const stopFollowing = await followBlockList(runtime);
  const signOff = await announceWorker(runtime);
  const times = { ...DEFAULT_TIMING, ...timing };
  const logCrash = (error: unknown): void =>
    runtime.log.error({ err: error }, 'A scanner thread stopped, and will be replaced');
  const threads = usesThreads ? systemThreads(runtime.settings.SCAN_THREADS, logCrash) : undefined;
  const scanning = openCatalogue(runtime, times, { threads, ...catalogue });
  const stopEngine = await startEngine(runtime, scanning, times);
  const stopJobs = await startJobs(runtime, jobHandlers);
  const stopCollecting = await startCollector(runtime);
  return {
    async stop() {
      await Promise.all([stopEngine(), stopJobs(), stopCollecting()]);
      await scanning.scanner.close();
      stopFollowing();
      await signOff();
    },
  };
}
