import { SetupError } from '@foreshore/shared/errors';
import { seconds } from '@foreshore/shared/time';

const STOP_TIMEOUT = seconds(20);

export interface Lifetime {
  /** Registers a step of the shutdown. Steps run last in, first out. */
  onStop(step: () => Promise<unknown>): void;
  /** Resolves on Ctrl-C or SIGTERM, or when the process that started this one goes away. */
  stopAsked: Promise<void>;
}

/** Runs `work`, and then its shutdown steps, whether it ends well or not. */
export async function withLifetime(work: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const steps: (() => Promise<unknown>)[] = [];
  // The listeners stay, because npm and the terminal each pass the same signal on.
  const stopAsked = new Promise<void>((resolve) => {
    for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, () => resolve());
  });
  try {
    await work({ stopAsked, onStop: (step) => void steps.unshift(step) });
  } finally {
    setTimeout(() => process.exit(1), STOP_TIMEOUT).unref();
    for (const step of steps) await step();
  }
}

/** Ends the process when `work` ends. A fault that the operator can mend is one line; anything else has its stack. */
export async function exitAfter(work: () => Promise<unknown>): Promise<never> {
  try {
    await work();
    process.exit(0);
  } catch (error) {
    console.error(error instanceof SetupError ? error.message : error);
    process.exit(1);
  }
}
