import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError, UserError } from '@foreshore/shared/errors';
import { seconds } from '@foreshore/shared/time';

const STOP_TIMEOUT = seconds(20);
const TIME_TO_TIDY = seconds(2);

export interface Lifetime {
  /** Registers a step of the shutdown. Steps run last in, first out. */
  onStop(step: () => Promise<unknown>): void;
  /** Resolves on Ctrl-C or SIGTERM, or when the process that started this one goes away. */
  stopAsked: Promise<void>;
}

/** A step that fails must not leave the later ones, such as stopping the database, undone. */
async function shutDown([step, ...rest]: (() => Promise<unknown>)[]): Promise<void> {
  if (!step) return;
  try {
    await step();
  } finally {
    await shutDown(rest);
  }
}

/** Runs `work`, and then its shutdown steps, whether it ends well or not. */
export async function withLifetime(work: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const steps: (() => Promise<unknown>)[] = [];
  // The listeners stay, because npm and the terminal each pass the same signal on.
  const stopAsked = new Promise<void>((resolve) => {
    for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, () => resolve());
    // It may have gone while this one was loading.
    if (process.send && !process.connected) resolve();
  });
  try {
    await work({ stopAsked, onStop: (step) => void steps.unshift(step) });
  } finally {
    setTimeout(() => process.exit(1), STOP_TIMEOUT).unref();
    await shutDown(steps);
  }
}

/** For a command that ends by itself. Ctrl-C aborts `signal`, and waits only a moment for `work` to notice. */
export const untilDoneOrStopped = (work: (lifetime: Lifetime, signal: AbortSignal) => Promise<void>): Promise<void> =>
  withLifetime(async (lifetime) => {
    const stopping = new AbortController();
    const stopped = lifetime.stopAsked.then(async () => {
      stopping.abort(new SetupError('Stopped.'));
      await sleep(TIME_TO_TIDY);
    });
    await Promise.race([work(lifetime, stopping.signal), stopped]).finally(() => stopping.signal.throwIfAborted());
  });

/** Ends the process when `work` ends. A fault that the operator can mend is one line; anything else has its stack. */
export async function exitAfter(work: () => Promise<unknown>): Promise<never> {
  try {
    await work();
    process.exit();
  } catch (error) {
    console.error(error instanceof SetupError || error instanceof UserError ? error.message : error);
    process.exit(1);
  }
}
