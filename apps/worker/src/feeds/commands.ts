import type { Runtime } from '@foreshore/core/runtime';
import { announceFeeds } from './framework/schedule.ts';
import { feeds } from './index.ts';

/**
 * Call it before the API answers, so that no caller sees an installation with nothing syncing while its worker starts.
 * `isRestart` says that a worker is about to.
 */
export const expectFeeds = (runtime: Runtime, options: { isRestart: boolean }): Promise<void> =>
  announceFeeds(runtime, feeds, options);
