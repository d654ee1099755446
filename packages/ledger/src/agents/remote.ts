import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pack } from '@foreshore/network';
import type { Runtime } from '@foreshore/runtime';
import type { Scanner } from '@foreshore/scanner';
import { unique } from '@foreshore/shared/collections';
import { answer, type Answer, BATCH_EVERY, type Orders } from '@foreshore/shared/scanning/agent';
import type { ScanJob } from '@foreshore/shared/scanning/job';
import { emptyReport, type ScanReport } from '@foreshore/shared/scanning/report';
import { minutes, seconds } from '@foreshore/shared/time';
import { LRUCache } from 'lru-cache';
import { inBatches } from '../batches.ts';
import type { Catalogue } from '../engine/catalogue.ts';
import { openMailbox } from '../mailbox/index.ts';
import type { Recorder } from '../record/recorder.ts';
import { createIntake } from './intake.ts';
import { readUntrusted, vetReport } from './vet.ts';

const ANSWERS = answer.array();
const MAX_ORDERS = 200;
const READ_EVERY = seconds(5);

/** A job has its probe's time twice, for a second look, and this much more. */
const TIME_IN_TRANSIT = minutes(2);

type Order = { agentId: string; id: string } & ({ lane: string; job: ScanJob } | { job?: undefined });
type JobOrder = Extract<Order, { job: ScanJob }>;

interface Vetted {
  report: ScanReport;
  wasDisturbed: boolean;
}

/** A worker's way to the agents. */
export interface Agents {
  /** A scanner whose jobs are run by one agent. */
  scannerOf(agentId: string): Pick<Scanner, 'scan'>;
  /** The same recorder, watched so that agents cannot report faster than it records. */
  watching: (record: Recorder) => Recorder;
  close(): Promise<void>;
}

function answersIn(json = ''): Answer[] | undefined {
  try {
    return readUntrusted(ANSWERS, JSON.parse(json));
  } catch {
    return undefined;
  }
}

function ordersOf(batch: Order[]): Orders {
  const started = batch.filter((order) => order.job !== undefined);
  const terms = unique(started.map(({ job }) => job.terms));
  return {
    terms,
    jobs: started.map(({ id, lane, job: { terms: own, ...job } }) => ({ id, lane, terms: terms.indexOf(own), job })),
    stops: batch.filter(({ job }) => !job).map(({ id }) => id),
  };
}

export function connectAgents({ database, log }: Runtime, catalogue: Catalogue): Agents {
  const workerId = randomUUID();
  const mailbox = openMailbox(database);
  const awaited = new Map<string, JobOrder & { settle: (given: Vetted) => void }>();
  const partyOfLane = new LRUCache<string, string>({ max: 10_000 });
  /** The party of each result that waits to be recorded. */
  const recording = new Map<Promise<void>, string>();
  let reading: Promise<void> | undefined;
  let isClosed = false;

  const send = inBatches<Order, void>({
    keyOf: ({ agentId }) => agentId,
    most: MAX_ORDERS,
    async together(batch) {
      const body = await pack(JSON.stringify(ordersOf(batch)));
      await mailbox.post(batch[0].agentId, { senderId: workerId, partyId: workerId, body });
      if (batch.length < MAX_ORDERS) await sleep(BATCH_EVERY);
      return [];
    },
  });

  const intake = createIntake({
    isAwaited: (agentId) => [...awaited.values()].some((order) => order.agentId === agentId),
    whenRecorded: (partyId) =>
      Promise.allSettled([...recording.keys()].filter((recorded) => recording.get(recorded) === partyId)),
    onResume: () => mailbox.wake(workerId),

    /** An answer counts only from the agent that was given the job, and only once. */
    read({ senderId: agentId, partyId }, json) {
      const answers = answersIn(json);
      if (!answers) log.warn({ agentId }, "An agent's reports were too large, or could not be read");
      for (const { id, report, wasDisturbed } of answers ?? []) {
        const order = awaited.get(id);
        if (order?.agentId !== agentId) continue;
        partyOfLane.set(order.lane, partyId);
        order.settle({ report: vetReport(report, order.job, catalogue), wasDisturbed });
      }
    },
  });

  async function keepReading(): Promise<void> {
    for (let received: string[] = []; ;) {
      try {
        const messages = await mailbox.read(workerId, received, READ_EVERY, intake.resting);
        received = [];
        for (const message of messages) {
          if (intake.resting.has(message.partyId)) continue;
          received.push(message.id);
          await intake.take(message);
        }
      } catch (error) {
        log.warn({ err: error }, "Could not read the agents' reports");
        await sleep(seconds(1));
      }
      if (isClosed) return;
    }
  }

  /** Undefined if the job is stopped, or its time runs out. */
  function ask(order: JobOrder, stoppedBy: AbortSignal[]): Promise<Vetted | undefined> {
    const { agentId, id, job } = order;
    const { timeout = minutes(1) } = catalogue.probes.find((probe) => probe.id === job.probe) ?? {};
    return new Promise((resolve, reject) => {
      const timer = setTimeout(stop, 2 * timeout + TIME_IN_TRANSIT);
      function forget(): void {
        awaited.delete(id);
        clearTimeout(timer);
        for (const cause of stoppedBy) cause.removeEventListener('abort', stop);
      }
      function stop(): void {
        forget();
        // If this is lost, so is the lane's lease, and the agent stops for that.
        send({ agentId, id }).catch(() => {});
        resolve(undefined);
      }
      for (const cause of stoppedBy) cause.addEventListener('abort', stop);
      awaited.set(id, {
        ...order,
        settle(given) {
          forget();
          resolve(given);
        },
      });
      send(order).catch((error: unknown) => {
        forget();
        reject(error);
      });
    });
  }

  return {
    scannerOf: (agentId) => ({
      async scan(job, { lane = '', stoppedBy = [], onOutage } = {}) {
        reading ??= keepReading();
        const isStopped = stoppedBy.some(({ aborted }) => aborted);
        const given = isStopped ? undefined : await ask({ agentId, id: randomUUID(), lane, job }, stoppedBy);
        if (!given) return emptyReport('failed', 'The agent did not report', true);
        if (given.wasDisturbed) onOutage?.();
        return given.report;
      },
    }),

    watching: (record) => (result) => {
      const partyId = partyOfLane.get(result.task.holder);
      const recorded = record(result);
      if (!partyId) return recorded;
      recording.set(recorded, partyId);
      return recorded.finally(() => recording.delete(recorded));
    },

    async close() {
      isClosed = true;
      await Promise.all([mailbox.close(), reading]);
    },
  };
}
