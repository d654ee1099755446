import { seconds } from '@foreshore/shared/time';
import { realClock } from '../clock.ts';
import type { Moment } from '../timetable.ts';

/** How far ahead of its steady rate the sender may run. Timers are too coarse to space single queries. */
const BURST = seconds(0.02);
const WINDOW = seconds(1);
const MIN_RATE = 20;

/** A few dead names are normal. A resolver struggles when this share of a second's queries, and this many, are lost. */
const TROUBLED_SHARE = 0.1;
const TROUBLED_COUNT = 20;

export interface Throttle {
  /** Queries a second, as of now. */
  readonly rate: number;
  /** Waits for the next turn, or for the last of `count` turns in a row. */
  turn(count?: number): Promise<void>;
  /** Says how a query ended. */
  report(isLost: boolean): void;
}

/**
 * Spaces queries out, together with those of every thread that has the same `next`. The rate halves after each troubled
 * second, and gains a tenth of its limit after each good one.
 */
export function createThrottle(limit: number, next: Moment, clock = realClock): Throttle {
  let rate = limit;
  let window = { start: clock.now(), ended: 0, lost: 0 };

  function adjust(): void {
    const elapsed = clock.now() - window.start;
    if (elapsed < WINDOW) return;
    const isTroubled = window.lost >= TROUBLED_COUNT && window.lost >= window.ended * TROUBLED_SHARE;
    const changed = isTroubled ? Math.max(MIN_RATE, rate / 2) : rate + (limit / 10) * Math.floor(elapsed / WINDOW);
    rate = Math.min(limit, changed);
    window = { start: clock.now(), ended: 0, lost: 0 };
  }

  return {
    get rate() {
      return rate;
    },

    async turn(count = 1) {
      adjust();
      const now = clock.now();
      const gap = seconds(1) / rate;
      const wait = next.advance(now, count * gap) + (count - 1) * gap - now;
      if (wait > BURST) await clock.sleep(wait);
    },

    report(isLost) {
      window.ended++;
      if (isLost) window.lost++;
      adjust();
    },
  };
}
