import { readFileSync } from 'node:fs';

const USUAL_DESCRIPTORS = 1024;

/** Of each kind, in one thread. */
export const MOST_SOCKETS = 4096;

export const DESCRIPTORS_FOR_FULL_SPEED = 3 * MOST_SOCKETS;

export interface Budget {
  /** Waits for room to open some sockets. The result gives the room back. */
  take(count?: number): Promise<() => void>;
  isMostlyFree: () => boolean;
}

/** Sweeps have a share of their own, so that they never starve conversations. */
export type Budgets = Record<'knocks' | 'conversations', Budget>;

function createBudget(size: number): Budget {
  const waiting: { count: number; pass: () => void }[] = [];
  let free = size;

  function release(count: number): void {
    free += count;
    for (let [next] = waiting; next && next.count <= free; [next] = waiting) {
      free -= next.count;
      waiting.shift()?.pass();
    }
  }

  return {
    async take(wanted = 1) {
      const count = Math.min(wanted, size);
      if (waiting.length === 0 && count <= free) free -= count;
      else await new Promise<void>((pass) => waiting.push({ count, pass }));
      return () => release(count);
    },
    isMostlyFree: () => free > size / 2,
  };
}

export function descriptorLimit(): number {
  try {
    return Number(/^Max open files +(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1] ?? USUAL_DESCRIPTORS);
  } catch {
    return USUAL_DESCRIPTORS;
  }
}

/** Scans get two thirds of the process's descriptors. The rest are for the database, the API and files. */
export function createBudgets(descriptors = descriptorLimit()): Budgets {
  const share = Math.min(MOST_SOCKETS, Math.floor(descriptors / 3));
  return { knocks: createBudget(share), conversations: createBudget(share) };
}
