import { setTimeout as sleep } from 'node:timers/promises';
import { seconds } from '@foreshore/shared/time';

/** Short waits end together at these steps, since waking a thread costs more than a knock. */
const STEP = seconds(0.01);

export interface Clock {
  /** Milliseconds, the same in every thread. */
  now(): number;
  /** It may end up to 10 ms early. */
  sleep(duration: number, signal?: AbortSignal): Promise<void>;
}

const now = (): number => Number(process.hrtime.bigint()) / 1e6;
const steps = new Map<number, Promise<void>>();

function untilStep(step: number): Promise<void> {
  const reached = steps.get(step) ?? sleep(Math.ceil(step * STEP - now())).then(() => void steps.delete(step));
  steps.set(step, reached);
  return reached;
}

export const realClock: Clock = {
  now,
  async sleep(duration, signal) {
    // Listening to a signal costs more than a request, so a short wait is seen out first.
    if (duration > seconds(1)) return sleep(duration, undefined, { signal });
    await untilStep(Math.floor((now() + duration) / STEP));
    signal?.throwIfAborted();
  },
};
