import { raiseAbsences } from '@foreshore/core/locations';
import { pruneVisits } from '@foreshore/core/operator/administration';
import { pruneRecords, pruneScanHistory } from '@foreshore/core/operator/retention';
import { systemDb } from '@foreshore/db/system';
import { pruneMessages } from '@foreshore/ledger/mailbox';
import { ago, days, hours, minutes } from '@foreshore/shared/time';
import { recurring } from './handler.ts';

export const upkeepJobs = [
  recurring('tidy-queues', hours(1), async ({ database, queues }) => {
    await queues.trim();
    await systemDb(database).lane.deleteMany({ where: { expiresAt: { lt: ago(hours(1)) } } });
  }),
  recurring('watch-locations', minutes(1), async (runtime) => {
    await raiseAbsences(runtime);
    await pruneMessages(runtime.database);
  }),
  recurring('prune-visits', days(1), ({ database }) => pruneVisits(systemDb(database))),
  recurring('prune-scan-history', days(1), ({ database }) => pruneScanHistory(systemDb(database))),
  recurring('prune-records', days(1), ({ database }) => pruneRecords(systemDb(database))),
];
