import type { Runtime } from '@foreshore/runtime';
import { inBatches } from '../batches.ts';
import type { Catalogue } from '../engine/catalogue.ts';
import { MAX_ATTEMPTS, type Timing, withoutIdleFollowers } from '../schedule/index.ts';
import { recordResults } from './record.ts';
import { type Result, resultWithout } from './result.ts';

const MAX_BATCH = 250;

/** Resolves once the result is committed. Rejects only when the database cannot be written at all. */
export type Recorder = (result: Result) => Promise<void>;

export function createRecorder(runtime: Runtime, catalogue: Catalogue, timing: Timing): Recorder {
  const { probes } = catalogue;

  async function write(tenantId: string, given: Result[]): Promise<void> {
    const results = await withoutIdleFollowers(runtime, probes, given);
    const limits = { network: runtime.network, isShared: await catalogue.sharedAddresses() };
    await runtime.database.inTenant(tenantId, (db) => recordResults(db, { limits, probes, timing }, results));
  }

  return inBatches<Result, void>({
    // Within a batch, a type and a value must name one asset.
    keyOf: ({ task }) => `${task.tenantId} ${task.insideOf}`,
    most: MAX_BATCH,

    async together(results) {
      await write(results[0].task.tenantId, results).catch((error: unknown) => {
        runtime.log.warn({ err: error }, 'Could not record a batch; trying its results one by one');
        throw error;
      });
      return [];
    },

    /** One result that cannot be stored must not hold up the rest, or its scan. */
    async alone(result) {
      const { task } = result;
      await write(task.tenantId, [result]).catch((error: unknown) => {
        runtime.log.error({ err: error, probe: task.probe, asset: task.asset.value }, 'Could not record a result');
        return write(task.tenantId, [
          resultWithout(task, 'failed', 'The result could not be stored', task.attempts < MAX_ATTEMPTS),
        ]);
      });
    },
  });
}
