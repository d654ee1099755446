import { matchInventories } from '@foreshore/core/feeds';
import { systemDb } from '@foreshore/db/system';
import { syncFeedsJob } from '@foreshore/shared/jobs/feeds';
import { hours, seconds } from '@foreshore/shared/time';
import { publishChecks } from '../engine/dispatch/definitions.ts';
import { announceFeeds } from '../feeds/framework/schedule.ts';
import { syncDueFeeds } from '../feeds/framework/sync.ts';
import { feeds } from '../feeds/index.ts';
import { endOfLifeSoftware } from '../technologies/end-of-life.ts';
import { type JobHandler, recurring } from './handler.ts';

export const feedJobs: JobHandler[] = [
  {
    ...recurring(syncFeedsJob.name, seconds(10), (runtime, signal) => syncDueFeeds(runtime, feeds, signal)),
    async atStart(runtime) {
      await publishChecks(systemDb(runtime.database), [endOfLifeSoftware]);
      await announceFeeds(runtime, feeds, { isRestart: true });
      await runtime.jobs.enqueue(syncFeedsJob, {});
    },
  },

  // Support ends by the clock, even where no feed ever changes.
  recurring('match-inventories', hours(24), matchInventories),
];
