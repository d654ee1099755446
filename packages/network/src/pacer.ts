import { type Pace, PACE_LIMITS } from '@foreshore/shared/pace';
import { seconds } from '@foreshore/shared/time';
import { realClock } from './clock.ts';
import type { AddressMoments } from './timetable.ts';

/** How far ahead of its steady rate a sender may run. Timers are too coarse to space single connections. */
const BURST = seconds(0.05);
const MOST_HALVINGS = 4;
const RECOVERY = seconds(10);
const MAX_PAUSE = seconds(10);

type Kind = 'connections' | 'requests';

/** Holds one address to its pace. */
export interface Pacer {
  /** Waits for the next turn to open a connection or send a request, or for the last of `count` turns. */
  turn(kind: Kind, pace: Pace, signal?: AbortSignal, count?: number): Promise<void>;
  /** Halves the rate, and holds everything back for `pause`. The rate doubles again every ten quiet seconds. */
  backOff(pause?: number): void;
}

export function createPacer(moments: AddressMoments, clock = realClock): Pacer {
  const halvingsAt = (now: number): number => Math.max(0, Math.ceil((moments.slowUntil.read() - now) / RECOVERY));

  return {
    async turn(kind, pace, signal, count = 1) {
      const now = clock.now();
      const halvings = halvingsAt(now);
      // A host that has asked for less gets less, even at the pace that has no cap.
      const rate = PACE_LIMITS[halvings > 0 && pace === 'fast' ? 'normal' : pace][kind] / 2 ** halvings;
      const gap = seconds(1) / rate;
      const wait = moments[kind].advance(now, count * gap) + (count - 1) * gap - now;
      if (wait > BURST) await clock.sleep(wait, signal);
    },

    backOff(pause = 0) {
      const now = clock.now();
      // Complaints about one burst arrive together, and count once.
      if (now >= moments.complaintUntil.read()) {
        moments.complaintUntil.advance(now + seconds(1));
        moments.slowUntil.advance(now + Math.min(halvingsAt(now) + 1, MOST_HALVINGS) * RECOVERY);
      }
      const resume = now + Math.min(pause, MAX_PAUSE);
      moments.connections.advance(resume);
      moments.requests.advance(resume);
    },
  };
}
