import type { Runtime } from '@foreshore/core/runtime';
import { isShared, readProviders } from '../../feeds/discovery/providers.ts';
import type { Catalogue } from '../catalogue.ts';
import { type Result, resultWithout } from '../result.ts';
import { MAX_ATTEMPTS, type Timing } from '../timing.ts';
import { recordResults } from './record.ts';

const MAX_BATCH = 250;

/** Resolves once the result is committed. Rejects only when the database cannot be written at all. */
export type Recorder = (result: Result) => Promise<void>;

interface Waiting {
  result: Result;
  settle(recorded: Promise<void>): void;
}

/** Results that arrive while a tenant's last batch is being written go into its next, so batches grow with the load. */
export function createRecorder(runtime: Runtime, { probes }: Catalogue, timing: Timing): Recorder {
  const queues = new Map<string, Waiting[]>();

  async function write(tenantId: string, results: Result[]): Promise<void> {
    const providerOf = await readProviders(runtime);
    const limits = { network: runtime.network, isShared: (address: string) => isShared(providerOf(address)) };
    await runtime.database.inTenant(tenantId, (db) => recordResults(db, { limits, probes, timing }, results));
  }

  /** One result that cannot be stored must not hold up the rest, or its scan. */
  async function writeAlone(result: Result): Promise<void> {
    const { task } = result;
    await write(task.tenantId, [result]).catch((error: unknown) => {
      runtime.log.error({ err: error, probe: task.probe, asset: task.asset.value }, 'Could not record a result');
      return write(task.tenantId, [
        resultWithout(task, 'failed', 'The result could not be stored', task.attempts < MAX_ATTEMPTS),
      ]);
    });
  }

  async function drain(tenantId: string, queue: Waiting[]): Promise<void> {
    while (queue.length > 0) {
      const batch = queue.splice(0, MAX_BATCH);
      const isWritten = await write(
        tenantId,
        batch.map(({ result }) => result),
      ).then(
        () => true,
        (error: unknown) => {
          runtime.log.warn({ err: error }, 'Could not record a batch; trying its results one by one');
          return false;
        },
      );
      for (const waiting of batch) {
        const recorded = isWritten ? Promise.resolve() : writeAlone(waiting.result);
        waiting.settle(recorded);
        await recorded.catch(() => {});
      }
    }
    queues.delete(tenantId);
  }

  return (result) =>
    new Promise((settle) => {
      const { tenantId } = result.task;
      const queue = queues.get(tenantId) ?? [];
      queue.push({ result, settle });
      if (queues.has(tenantId)) return;
      queues.set(tenantId, queue);
      setImmediate(() => void drain(tenantId, queue));
    });
}
