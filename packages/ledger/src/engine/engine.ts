import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { createRecorder } from '../record/recorder.ts';
import { createClaimer, startDispatcher, type Timing } from '../schedule/index.ts';
import type { Catalogue } from './catalogue.ts';
import { publishChecks } from './definitions.ts';
import { endOfLifeSoftware } from './end-of-life.ts';
import { unknownPatchLevel } from './patch-level-unknown.ts';
import { publishProbes } from './probes.ts';
import { createRecall } from './recall.ts';
import { createSupervisor } from './revocation.ts';
import { openRunners } from './runners.ts';
import { runSlice } from './slice.ts';
import { unknownVersion } from './version-unknown.ts';

/** Starts running the tasks that are due. Returns how to stop. */
export async function startEngine(
  runtime: Runtime,
  catalogue: Catalogue,
  timing: Timing,
): Promise<() => Promise<void>> {
  const db = systemDb(runtime.database);
  await publishChecks(db, [...catalogue.checks, endOfLifeSoftware, unknownVersion, unknownPatchLevel]);
  await publishProbes(db, catalogue);

  const runners = await openRunners(runtime, catalogue);
  const engine = {
    runtime,
    catalogue,
    runnerFor: runners.runnerFor,
    claim: createClaimer(runtime, catalogue.probes),
    recall: createRecall(runtime),
    record: runners.watching(createRecorder(runtime, catalogue, timing)),
    supervise: createSupervisor(runtime, catalogue.probes),
  };

  const stop = startDispatcher(runtime, { probes: catalogue.probes, timing }, (lease) => runSlice(engine, lease));
  return () => stop().finally(() => runners.close());
}
