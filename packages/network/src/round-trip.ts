import { seconds } from '@foreshore/shared/time';

/** Long enough for the kernel to send a lost SYN once more. */
const UNMEASURED = seconds(1.5);
const SHORTEST = seconds(0.2);
const LONGEST = seconds(3);

export interface RoundTrips {
  record(duration: number): void;
  /** How long to wait for an answer before taking it to be lost. */
  timeout(): number;
}

/** TCP's own estimate (RFC 6298): the smoothed round trip plus four deviations. */
export function measureRoundTrips(): RoundTrips {
  let mean: number | undefined;
  let deviation = 0;
  return {
    record(duration) {
      deviation = mean === undefined ? duration / 2 : deviation + (Math.abs(mean - duration) - deviation) / 4;
      mean = mean === undefined ? duration : mean + (duration - mean) / 8;
    },
    // A steady path has almost no deviation, so a margin is kept above the mean as well.
    timeout: () =>
      mean === undefined ? UNMEASURED : Math.min(LONGEST, Math.max(SHORTEST, mean * 1.5, mean + 4 * deviation)),
  };
}
