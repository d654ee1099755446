import { parentPort, workerData } from 'node:worker_threads';
import { createNetwork, type NetworkSeed, type Transport } from '@foreshore/network';
import { checks } from '../checks/index.ts';
import { interpreters, probes } from '../probes/index.ts';
import type { ReferenceData } from '../reference.ts';
import { createLocalScanner } from '../scanner.ts';
import {
  documentIn,
  type Notice,
  type Order,
  type Question,
  received,
  sendable,
  senderTo,
  type SentError,
  type ThreadSetup,
} from './messages.ts';

type Answer = Extract<Order, { kind: 'answer' }>;

/** The main thread's reference data. `onAnswer` takes its replies. */
function askingMainThread(send: (notice: Notice) => void): {
  reference: ReferenceData;
  onAnswer: (answer: Answer) => void;
} {
  const asked = new Map<number, (answer: Answer) => void>();
  const documents = new Map<string | undefined, unknown>();
  let lastId = 0;

  const ask = <Value>(question: Question): Promise<Value> =>
    new Promise((resolve, reject) => {
      const document = documentIn(question);
      asked.set(++lastId, ({ value, isUnchanged, error }) => {
        if (error) return reject(received(error));
        if (document && !isUnchanged) documents.set(document, value);
        resolve((document ? documents.get(document) : value) as Value);
      });
      send({ kind: 'question', id: lastId, question });
    });

  return {
    reference: {
      recog: () => ask({ of: 'recog' }),
      retire: () => ask({ of: 'retire' }),
      popularLabels: () => ask({ of: 'popularLabels' }),
      builds: (table) => ask({ of: 'builds', table }),
      templates: (wanted) => ask({ of: 'templates', wanted }),
    },
    onAnswer(answer) {
      asked.get(answer.id)?.(answer);
      asked.delete(answer.id);
    },
  };
}

/** The work of a scanner's thread: runs the jobs that it is sent, for as long as it lives. */
export function serveJobs(transportFor: (seed: NetworkSeed) => Transport): void {
  const port = parentPort;
  if (!port) throw new Error('This program runs only as a thread of the scanner');
  const { network: seed, secondLookAfter } = workerData as ThreadSetup;
  const send = senderTo<Notice>(port);
  const network = createNetwork(transportFor(seed), seed.policy, seed);
  const { reference, onAnswer } = askingMainThread(send);
  // No probe that needs the browser is sent here.
  const browser = { CHROMIUM_SANDBOX: true };
  const scanner = createLocalScanner({ probes, interpreters, checks, network, reference, browser, secondLookAfter });
  const running = new Map<number, AbortController>();

  async function run({ id, job, lane }: Extract<Order, { kind: 'scan' }>): Promise<void> {
    const stop = new AbortController();
    const errors: SentError[] = [];
    let hadOutage = false;
    running.set(id, stop);
    const report = await scanner.scan(job, {
      lane,
      stoppedBy: [stop.signal],
      onOutage: () => (hadOutage = true),
      onError: (error) => errors.push(sendable(error)),
    });
    running.delete(id);
    send({ kind: 'report', id, report, errors, hadOutage });
  }

  function obey(order: Order): void {
    switch (order.kind) {
      case 'scan':
        return void run(order);
      case 'stop':
        return running.get(order.id)?.abort();
      case 'endLane':
        return scanner.endLane(order.lane);
      case 'limits':
        if (order.limits.maxRate) network.capRate(order.limits.maxRate);
        return network.block(order.limits.blocked);
      case 'answer':
        return onAnswer(order);
      case 'ping':
        return send({ kind: 'pong' });
    }
  }

  port.on('message', (orders: Order[]) => orders.forEach(obey));
  send({ kind: 'pong' });
}
