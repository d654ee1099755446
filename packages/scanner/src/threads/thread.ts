import { Worker } from 'node:worker_threads';
import { messageOf } from '@foreshore/shared/errors';
import { emptyReport, type ScanReport } from '@foreshore/shared/scanning/report';
import { minutes } from '@foreshore/shared/time';
import type { ReferenceData } from '../reference.ts';
import type { Run, Scanner, ScannerParts } from '../scanner.ts';
import {
  documentIn,
  type Notice,
  type Order,
  type Question,
  received,
  sendable,
  senderTo,
  type ThreadSetup,
} from './messages.ts';

/** `--max-old-space-size` comes first, where it is given. */
const MAX_HEAP_MB = 1024;

/** Twice V8's default. A thread has hundreds of jobs under way, and with less room it spends its time moving their objects. */
const YOUNG_HEAP_MB = 96;

/** Pings are counted and not timed, since the whole process may have been held up. */
const MOST_MISSED_PINGS = 6;

export interface Threads {
  /** The most that run at once. */
  count: number;
  /** It calls `serveJobs`. */
  program: URL;
  /** How long a thread that has started may answer nothing before it is ended. By default a minute. */
  patience?: number;
  onCrash(error: unknown): void;
}

export interface Thread extends Scanner {
  /** False once it has stopped, for whatever cause. */
  readonly isAlive: boolean;
  /** False while it loads its code. */
  readonly hasStarted: boolean;
}

function answerTo(question: Question, reference: ReferenceData): Promise<unknown> {
  if (question.of === 'templates') return reference.templates(question.wanted);
  return question.of === 'builds' ? reference.builds(question.table) : reference[question.of]();
}

/** One thread with a scanner of its own. If it dies or hangs, its jobs fail, to be tried again. */
export function startThread({ network, reference, secondLookAfter }: ScannerParts, threads: Threads): Thread {
  const running = new Map<number, { run: Run; finish(report: ScanReport): void }>();
  const sent = new Map<string, unknown>();
  const branch = network.branch(threads.count);
  const worker = new Worker(threads.program, {
    workerData: { network: branch.seed, secondLookAfter } satisfies ThreadSetup,
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  const send = senderTo<Order>(worker);
  const endBranch = branch.follow((limits) => send({ kind: 'limits', limits }));
  let lastId = 0;
  let pinging: NodeJS.Timeout | undefined;
  let missedPings = 0;
  let isAlive = true;
  let crash: unknown;

  async function answer(id: number, question: Question): Promise<void> {
    try {
      const [document, value] = [documentIn(question), await answerTo(question, reference)];
      if (document && sent.get(document) === value) return send({ kind: 'answer', id, isUnchanged: true });
      if (document) sent.set(document, value);
      send({ kind: 'answer', id, value });
    } catch (error) {
      send({ kind: 'answer', id, error: sendable(error) });
    }
  }

  function hear(notice: Notice): void {
    missedPings = 0;
    if (notice.kind === 'question') void answer(notice.id, notice.question);
    if (notice.kind !== 'report') return;
    const job = running.get(notice.id);
    if (notice.hadOutage) job?.run.onOutage?.();
    for (const error of notice.errors) job?.run.onError?.(received(error));
    job?.finish(notice.report);
  }

  async function end(cause?: unknown): Promise<void> {
    if (isAlive) crash = cause;
    isAlive = false;
    await worker.terminate();
  }

  function ping(): void {
    if (++missedPings > MOST_MISSED_PINGS) void end(new Error('It stopped answering'));
    else send({ kind: 'ping' });
  }

  worker.once('message', () => (pinging = setInterval(ping, (threads.patience ?? minutes(1)) / MOST_MISSED_PINGS)));
  worker.on('message', (notices: Notice[]) => notices.forEach(hear));
  worker.on('error', (error) => void end(error));
  worker.on('exit', (code) => {
    if (isAlive) crash = new Error(`It ended with code ${code}`);
    isAlive = false;
    clearInterval(pinging);
    endBranch();
    if (crash) threads.onCrash(crash);
    const problem = `The scanner's thread stopped${crash ? `: ${messageOf(crash)}` : ''}`;
    for (const job of running.values()) {
      job.run.onError?.(new Error(problem, { cause: crash }));
      job.finish(emptyReport('failed', problem, true));
    }
  });

  return {
    get isAlive() {
      return isAlive;
    },
    get hasStarted() {
      return pinging !== undefined;
    },

    scan: (job, run = {}) =>
      new Promise((resolve) => {
        const { lane, stoppedBy = [] } = run;
        const id = ++lastId;
        const stop = (): void => send({ kind: 'stop', id });
        for (const cause of stoppedBy) cause.addEventListener('abort', stop);
        running.set(id, {
          run,
          finish(report) {
            for (const cause of stoppedBy) cause.removeEventListener('abort', stop);
            running.delete(id);
            resolve(report);
          },
        });
        send({ kind: 'scan', id, job, lane });
      }),

    endLane: (lane) => send({ kind: 'endLane', lane }),
    close: () => end(),
  };
}
