import { syncFeedsJob } from '@foreshore/shared/jobs/feeds';
import { minutes } from '@foreshore/shared/time';
import { announceFeeds } from '../feeds/framework/schedule.ts';
import { syncDueFeeds } from '../feeds/framework/sync.ts';
import { feeds } from '../feeds/index.ts';
import { type JobHandler, recurring } from './handler.ts';

export const feedJobs: JobHandler[] = [
  {
    ...recurring(syncFeedsJob.name, minutes(1), (runtime, signal) => syncDueFeeds(runtime, feeds, signal)),
    async atStart(runtime) {
      await announceFeeds(runtime, feeds, { isRestart: true });
      await runtime.jobs.enqueue(syncFeedsJob, {});
    },
  },
];
