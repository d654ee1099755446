import { readFileSync } from 'node:fs';

const USUAL_DESCRIPTORS = 1024;

/** Of each kind, in one thread. */
export const MOST_SOCKETS = 4096;

export const DESCRIPTORS_FOR_FULL_SPEED = 3 * MOST_SOCKETS;

export interface Budget {
  /** Waits for room to open a socket. The result gives the room back. */
  take(): Promise<() => void>;
  isMostlyFree: () => boolean;
}

/** Sweeps have a share of their own, so that they never starve conversations. */
export type Budgets = Record<'knocks' | 'conversations', Budget>;

function createBudget(size: number): Budget {
  const waiting = new Set<() => void>();
  let free = size;

  function release(): void {
    const [next] = waiting;
    if (next && waiting.delete(next)) next();
    else free++;
  }

  return {
    async take() {
      if (free > 0) free--;
      else await new Promise<void>((resolve) => waiting.add(resolve));
      return release;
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
