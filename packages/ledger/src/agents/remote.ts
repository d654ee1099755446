import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pack, unpack } from '@foreshore/network';
import type { Runtime } from '@foreshore/runtime';
import type { Scanner } from '@foreshore/scanner';
import { unique } from '@foreshore/shared/collections';
import { answer, type Answer, BATCH_EVERY, MAX_REPORTS, type Orders } from '@foreshore/shared/scanning/agent';
import type { ScanJob } from '@foreshore/shared/scanning/job';
import { emptyReport } from '@foreshore/shared/scanning/report';
import { minutes, seconds } from '@foreshore/shared/time';
import { inBatches } from '../batches.ts';
import type { Catalogue } from '../engine/catalogue.ts';
import { type Message, openMailbox } from '../mailbox/index.ts';
import { readUntrusted, vetReport } from './vet.ts';

const ANSWERS = answer.array();
const MAX_ORDERS = 200;
const READ_EVERY = seconds(5);

/** A job has its probe's time twice, for a second look, and this much more. */
const TIME_IN_TRANSIT = minutes(2);

type Order = { agentId: string; id: string } & ({ lane: string; job: ScanJob } | { job?: undefined });

/** A worker's way to the agents. */
export interface Agents {
  /** A scanner whose jobs are run by one agent. */
  scannerOf(agentId: string): Pick<Scanner, 'scan'>;
  close(): Promise<void>;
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
  const awaited = new Map<string, { agentId: string; settle: (given: Answer) => void }>();
  let reading: Promise<void> | undefined;
  let isClosed = false;

  const send = inBatches<Order, void>({
    keyOf: ({ agentId }) => agentId,
    most: MAX_ORDERS,
    async together(batch) {
      await mailbox.post(workerId, batch[0].agentId, await pack(JSON.stringify(ordersOf(batch))));
      if (batch.length < MAX_ORDERS) await sleep(BATCH_EVERY);
      return [];
    },
  });

  /** An answer counts only from the agent that was given the job, and only once. */
  async function take({ senderId, body }: Message): Promise<void> {
    // A small message can unpack to a large one, so it is opened only if its sender owes an answer.
    if (![...awaited.values()].some(({ agentId }) => agentId === senderId)) return;
    const answers = readUntrusted(ANSWERS, await unpack(body, MAX_REPORTS.json).catch(() => undefined));
    if (!answers) log.warn({ agentId: senderId }, "An agent's reports were too large, or could not be read");
    for (const given of answers ?? []) {
      const job = awaited.get(given.id);
      if (job?.agentId === senderId) job.settle(given);
    }
  }

  async function keepReading(): Promise<void> {
    for (let received: string[] = []; ;) {
      try {
        const messages = await mailbox.read(workerId, received, READ_EVERY);
        received = messages.map(({ id }) => id);
        for (const message of messages) await take(message);
      } catch (error) {
        log.warn({ err: error }, "Could not read the agents' reports");
        await sleep(seconds(1));
      }
      if (isClosed) return;
    }
  }

  /** Undefined if the job is stopped, or its time runs out. */
  function ask(order: Order & { job: ScanJob }, stoppedBy: AbortSignal[]): Promise<Answer | undefined> {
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
        agentId,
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
        return vetReport(given.report, job, catalogue);
      },
    }),

    async close() {
      isClosed = true;
      await Promise.all([mailbox.close(), reading]);
    },
  };
}
