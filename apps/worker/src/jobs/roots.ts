import { webhooksOf } from '@foreshore/core/delivery/webhooks';
import {
  cascadeFalsePositives,
  expireApprovals,
  recheckRoot,
  removeRoots,
  verifyRoot,
} from '@foreshore/core/inventory/roots';
import { EXPIRY_HORIZON, scheduleExpiry } from '@foreshore/core/operator/administration';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import {
  cascadeJob,
  expireApprovalsJob,
  recheckRootJob,
  removeRootsJob,
  verifyRootJob,
} from '@foreshore/shared/jobs/roots';
import { fromNow, minutes } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

/** Roots that were verified together fall due together, and must not crowd out other jobs. */
const RECHECKS_A_MINUTE = 200;

/** Queues what has fallen due, and what a lost queue or a dead worker left undone. */
export async function tendRoots({ database, jobs }: Runtime): Promise<void> {
  const { root, asset } = systemDb(database);

  const expiring = { verifiedAt: { not: null }, expiresAt: { lte: fromNow(EXPIRY_HORIZON) } };
  for (const { tenantId, expiresAt } of await root.groupBy({ by: ['tenantId', 'expiresAt'], where: expiring }))
    if (expiresAt) await scheduleExpiry(jobs, tenantId, expiresAt);

  for (const { tenantId } of await root.groupBy({ by: ['tenantId'], where: { deletingSince: { not: null } } }))
    await jobs.enqueue(removeRootsJob, { tenantId }, { key: tenantId });

  for (const { tenantId } of await asset.groupBy({ by: ['tenantId'], where: { isCascading: true } }))
    await jobs.enqueue(cascadeJob, { tenantId }, { key: tenantId });

  const running = { verificationStatus: 'running', deletingSince: null } as const;
  for (const { tenantId, assetId } of await root.findMany({ where: running }))
    await jobs.enqueue(verifyRootJob, { tenantId, rootAssetId: assetId }, { key: assetId });

  const due = await root.findMany({
    where: { recheckAt: { lte: new Date() }, asset: { tenant: { archivedAt: null, contractEndedAt: null } } },
    orderBy: { recheckAt: 'asc' },
    take: RECHECKS_A_MINUTE,
  });
  for (const { tenantId, assetId } of due)
    await jobs.enqueue(recheckRootJob, { tenantId, rootAssetId: assetId }, { key: assetId });
}

export const rootJobs = [
  handle(verifyRootJob, (runtime, { tenantId, rootAssetId }) => verifyRoot(runtime, tenantId, rootAssetId)),
  handle(recheckRootJob, (runtime, { tenantId, rootAssetId }) => recheckRoot(runtime, tenantId, rootAssetId)),
  handle(expireApprovalsJob, ({ database }, { tenantId }) => database.inTenant(tenantId, expireApprovals)),
  handle(removeRootsJob, async (runtime, { tenantId }) => {
    const queries = (await webhooksOf({ runtime, tenantId })).map(({ settings }) => settings.query);
    await runtime.database.inTenant(tenantId, (db) => removeRoots(db, queries));
  }),
  handle(cascadeJob, ({ database }, { tenantId }) => database.inTenant(tenantId, cascadeFalsePositives)),
  recurring('tend-roots', minutes(1), tendRoots),
];
