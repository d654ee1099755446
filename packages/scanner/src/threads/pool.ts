import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { megabytes } from '@foreshore/shared/bytes';
import { messageOf } from '@foreshore/shared/errors';
import { emptyReport } from '@foreshore/shared/scanning/report';
import { minutes } from '@foreshore/shared/time';
import { probes } from '../probes/index.ts';
import { createLocalScanner, type Scanner, type ScannerParts } from '../scanner.ts';
import { startThread, type Thread, type Threads } from './thread.ts';

/** By default there is a thread for each core, as long as the machine has this much memory for each. */
const MEMORY_FOR_THREAD = megabytes(1024);

/** Starting a thread takes a second of work and its own memory, so another starts only when each has this many lanes. */
const FEW_LANES = 3;
const IDLE_LIFE = minutes(5);

/** Any other probe was added by the caller, and a thread would not have it. */
const PORTABLE = new Set(probes.filter(({ needsMainThread }) => !needsMainThread).map(({ id }) => id));

interface Member {
  thread: Thread;
  lanes: Set<string>;
  retirement?: NodeJS.Timeout;
}

function usualCount(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / MEMORY_FOR_THREAD)));
}

/** Threads that scan the real network. There are none for a count of 0, or when the code runs unbuilt. */
export function systemThreads(count: number | undefined, onCrash: Threads['onCrash']): Threads | undefined {
  const program = new URL('scanner-thread.js', import.meta.url);
  return count === 0 || !existsSync(program) ? undefined : { count: count ?? usualCount(), program, onCrash };
}

/**
 * With `threads`, each lane runs on one of them, and they start and end as the work comes and goes. They use the
 * built-in checks and interpreters.
 */
export function createScanner({ threads, ...parts }: ScannerParts & { threads?: Threads }): Scanner {
  const local = createLocalScanner(parts);
  if (!threads) return local;
  const offered = new Set(parts.probes.map(({ id }) => id).filter((id) => PORTABLE.has(id)));
  let members: Member[] = [];

  const memberFor = (lane: string): Member => {
    members = members.filter(({ thread }) => thread.isAlive);
    let member = members.find(({ lanes }) => lanes.has(lane));
    if (member) return member;
    [member] = members.toSorted((one, other) => one.lanes.size - other.lanes.size);
    if (!member || (member.lanes.size >= FEW_LANES && members.length < threads.count))
      members.push((member = { thread: startThread(parts, threads), lanes: new Set() }));
    clearTimeout(member.retirement);
    member.lanes.add(lane);
    return member;
  };

  function endLane(lane: string): void {
    local.endLane(lane);
    const member = members.find(({ lanes }) => lanes.delete(lane));
    member?.thread.endLane(lane);
    if (member?.lanes.size === 0) member.retirement = setTimeout(() => void member.thread.close(), IDLE_LIFE).unref();
  }

  return {
    endLane,

    async scan(job, run = {}) {
      // The local scanner also knows how to fail a job that was stopped before it began.
      if (!offered.has(job.probe) || run.stoppedBy?.some(({ aborted }) => aborted)) return local.scan(job, run);
      const lane = run.lane ?? randomUUID();
      try {
        const { thread } = memberFor(lane);
        // A scan begins with DNS, and all else waits for that. So it does not wait the second that a thread takes to start.
        return await (thread.hasStarted || job.address !== null ? thread : local).scan(job, run);
      } catch (error) {
        run.onError?.(error);
        return emptyReport('failed', `The scanner could not start a thread: ${messageOf(error)}`, true);
      } finally {
        if (run.lane === undefined) endLane(lane);
      }
    },

    async close() {
      await Promise.all([local.close(), ...members.map(({ thread }) => thread.close())]);
    },
  };
}
