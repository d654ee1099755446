import { verifyRoot } from '@foreshore/core/roots';
import { systemDb } from '@foreshore/db/system';
import { verifyRootJob } from '@foreshore/shared/jobs/roots';
import { minutes } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

export const rootJobs = [
  handle(verifyRootJob, (runtime, { tenantId, rootAssetId }) => verifyRoot(runtime, tenantId, rootAssetId)),

  recurring('resume-verifications', minutes(1), async ({ database, jobs }) => {
    for (const { tenantId, assetId } of await systemDb(database).root.findMany({
      where: { verificationStatus: 'running' },
    })) {
      await jobs.enqueue(verifyRootJob, { tenantId, rootAssetId: assetId }, { key: assetId });
    }
  }),
];
