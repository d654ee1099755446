import { pruneVisits } from '@foreshore/core/operator/administration';
import { pruneRecords, pruneScanHistory } from '@foreshore/core/operator/retention';
import { systemDb } from '@foreshore/db/system';
import { ago, days, hours } from '@foreshore/shared/time';
import { recurring } from './handler.ts';

export const upkeepJobs = [
  recurring('tidy-queues', hours(1), async ({ database, queues }) => {
    await queues.trim();
    await systemDb(database).lane.deleteMany({ where: { expiresAt: { lt: ago(hours(1)) } } });
  }),
  recurring('prune-visits', days(1), ({ database }) => pruneVisits(systemDb(database))),
  recurring('prune-scan-history', days(1), ({ database }) => pruneScanHistory(systemDb(database))),
  recurring('prune-records', days(1), ({ database }) => pruneRecords(systemDb(database))),
];
