import { setTimeout as sleep } from 'node:timers/promises';
import { type Pace, PACE_LIMITS } from '@foreshore/shared/pace';
import { minutes, seconds } from '@foreshore/shared/time';

/** How far ahead of its steady rate a sender may run. Timers are too coarse to space single connections. */
const BURST = seconds(0.05);
const MAX_SLOWDOWN = 16;
const RECOVERY = seconds(10);
const MAX_PAUSE = seconds(10);
const FORGET_AFTER = minutes(5);

type Kind = 'connections' | 'requests';

export interface Pacer {
  /** Waits for the next turn to open a connection or send a request. */
  turn(kind: Kind, pace: Pace, signal?: AbortSignal): Promise<void>;
  /** Halves the rate, and holds everything back for `pause`. The rate doubles again every ten quiet seconds. */
  backOff(pause?: number): void;
}

export interface Clock {
  now(): number;
  sleep(duration: number, signal?: AbortSignal): Promise<void>;
}

export const realClock: Clock = {
  now: () => performance.now(),
  // Listening to a signal costs more than a request, so a short wait is seen out first.
  sleep: (duration, signal) =>
    duration > seconds(1)
      ? sleep(duration, undefined, { signal })
      : new Promise((resolve, reject) => {
          setTimeout(() => (signal?.aborted ? reject(signal.reason) : resolve()), duration);
        }),
};

export function createPacer(clock = realClock): Pacer {
  const next: Record<Kind, number> = { connections: 0, requests: 0 };
  let backedOff = { factor: 1, at: -Infinity };
  const slowdown = (): number =>
    Math.max(1, backedOff.factor / 2 ** Math.floor((clock.now() - backedOff.at) / RECOVERY));

  return {
    async turn(kind, pace, signal) {
      const factor = slowdown();
      // A host that has asked for less gets less, even at the pace that has no cap.
      const rate = PACE_LIMITS[factor > 1 && pace === 'fast' ? 'normal' : pace][kind] / factor;
      const slot = Math.max(next[kind], clock.now());
      next[kind] = slot + seconds(1) / rate;
      const wait = slot - clock.now();
      if (wait > BURST) await clock.sleep(wait, signal);
    },

    backOff(pause = 0) {
      const now = clock.now();
      // Complaints about one burst arrive together, and count once.
      if (now - backedOff.at > seconds(1)) backedOff = { factor: Math.min(slowdown() * 2, MAX_SLOWDOWN), at: now };
      const resume = now + Math.min(pause, MAX_PAUSE);
      next.connections = Math.max(next.connections, resume);
      next.requests = Math.max(next.requests, resume);
    },
  };
}

/** One pacer for each address, kept while it is in use. */
export function createPacers(): (address: string) => Pacer {
  const pacers = new Map<string, { pacer: Pacer; usedAt: number }>();
  return (address) => {
    const now = performance.now();
    const known = pacers.get(address);
    if (known && now - known.usedAt < seconds(1)) return known.pacer;
    const pacer = known?.pacer ?? createPacer();
    pacers.delete(address);
    pacers.set(address, { pacer, usedAt: now });
    for (const [oldest, { usedAt }] of pacers) {
      if (now - usedAt < FORGET_AFTER) break;
      pacers.delete(oldest);
    }
    return pacer;
  };
}
