import type { Scanner } from '@foreshore/scanner';
import type { Answer, Orders } from '@foreshore/shared/scanning/agent';
import type { ScanJob } from '@foreshore/shared/scanning/job';

interface Parts {
  scanner: Scanner;
  /** The location is a tenant's own, so every job may scan its private networks. */
  isInside: boolean;
  send: (workerId: string, answer: Answer) => void;
  onError: (error: unknown, job: ScanJob) => void;
}

/** The jobs that an agent has under way. */
export interface Jobs {
  start(workerId: string, orders: Orders): void;
  stop(ids: string[]): void;
  /** Stops the jobs of every other lane, and closes its connections. */
  keepOnly(lanes: string[]): void;
}

export function createJobs({ scanner, isInside, send, onError }: Parts): Jobs {
  const running = new Map<string, { lane: string; permit: AbortController }>();
  const openLanes = new Set<string>();

  async function run(workerId: string, id: string, lane: string, job: ScanJob): Promise<void> {
    const permit = new AbortController();
    let metOutage = false;
    running.set(id, { lane, permit });
    openLanes.add(lane);
    const report = await scanner.scan(job, {
      lane,
      stoppedBy: [permit.signal],
      onOutage: () => (metOutage = true),
      onError: (error) => onError(error, job),
    });
    running.delete(id);
    // If the worker still waits for a job that was stopped here, it gives it out again.
    send(workerId, { id, report, wasDisturbed: metOutage || permit.signal.aborted });
  }

  return {
    start(workerId, orders) {
      const terms = orders.terms.map((given) => (isInside ? { ...given, mayScanAllowedNetworks: true } : given));
      for (const { id, lane, job, terms: index } of orders.jobs) {
        if (terms[index]) void run(workerId, id, lane, { ...job, terms: terms[index] });
      }
    },

    stop(ids) {
      for (const id of ids) running.get(id)?.permit.abort();
    },

    keepOnly(lanes) {
      const held = new Set(lanes);
      for (const { lane, permit } of running.values()) if (!held.has(lane)) permit.abort();
      for (const lane of openLanes) {
        if (held.has(lane)) continue;
        openLanes.delete(lane);
        scanner.endLane(lane);
      }
    },
  };
}
