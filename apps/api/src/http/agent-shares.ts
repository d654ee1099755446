import { createAllowance } from '@foreshore/runtime/allowance';
import { kilobytes, megabytes } from '@foreshore/shared/bytes';
import { tooManyRequests } from '@foreshore/shared/errors';
import { seconds } from '@foreshore/shared/time';

/** Counted in bytes, in both directions. Each call also counts as `CALL`, which makes 200 small ones a second. */
const TRAFFIC = { perSecond: megabytes(10), burst: megabytes(20) };
const CALL = kilobytes(50);

/** The most that calls under way may hold in memory. */
const MAX_HELD = megabytes(64);

export interface AdmittedCall {
  /** Counts the reply, in place of the room that was kept for it. */
  replies(bytes: number): void;
  end(): void;
}

/** The size of a call's body, and the room to keep for its reply. */
interface Sizes {
  body: number;
  reply: number;
}

/** Returns how to admit a call within the share that `key` names. That throws a 429 if the share is used up. */
export function createAgentShares(now?: () => number): (key: string, sizes: Sizes) => AdmittedCall {
  const traffic = createAllowance(TRAFFIC, now);
  const heldBy = new Map<string, number>();

  return (key, { body, reply }) => {
    const wait = traffic.waitFor(key);
    if (wait > 0 || (heldBy.get(key) ?? 0) >= MAX_HELD) throw tooManyRequests(Math.ceil(wait / seconds(1)) || 1);
    let held = 0;
    let hasEnded = false;
    function hold(bytes: number): void {
      heldBy.set(key, (heldBy.get(key) ?? 0) + bytes - held);
      held = bytes;
    }

    traffic.spend(key, CALL + body);
    hold(CALL + body + reply);
    return {
      replies(bytes) {
        traffic.spend(key, bytes);
        if (!hasEnded) hold(CALL + body + bytes);
      },
      end() {
        hasEnded = true;
        hold(0);
      },
    };
  };
}
