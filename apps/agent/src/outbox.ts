import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { pack } from '@foreshore/network';
import { megabytes } from '@foreshore/shared/bytes';
import { type Answer, BATCH_EVERY, MAX_REPORTS } from '@foreshore/shared/scanning/agent';
import { emptyReport } from '@foreshore/shared/scanning/report';
import type { Ask } from './reference.ts';

/** A batch grows no further once it is this large. */
const BATCH = megabytes(2);

/** A full batch with one more report still fits the server's limit, even if it does not compress. */
const MAX_REPORT = MAX_REPORTS.packed / 2;

function textOf(answer: Answer): string {
  const text = JSON.stringify(answer);
  if (Buffer.byteLength(text) <= MAX_REPORT) return text;
  return JSON.stringify({ ...answer, report: emptyReport('failed', 'The report is too large for an agent to send') });
}

function nextBatch(queue: string[]): string {
  let [count, size] = [0, 0];
  while (count < queue.length && size < BATCH) size += Buffer.byteLength(queue[count++] ?? '');
  return `[${queue.splice(0, count).join()}]`;
}

/** Returns how to send an answer to the worker that waits for it. What is unsent when the session ends is dropped. */
export function createOutbox(ask: Ask): (workerId: string, answer: Answer) => void {
  const queues = new Map<string, string[]>();

  async function drain(workerId: string, queue: string[]): Promise<void> {
    queues.set(workerId, queue);
    await nextTurn();
    while (queue.length > 0) {
      const batch = nextBatch(queue);
      await ask('report', { workerId, body: await pack(batch) });
      if (batch.length < BATCH) await sleep(BATCH_EVERY);
    }
    queues.delete(workerId);
  }

  return (workerId, answer) => {
    const queue = queues.get(workerId);
    if (queue) queue.push(textOf(answer));
    else drain(workerId, [textOf(answer)]).catch(() => {});
  };
}
