import { queueDueScans } from '@foreshore/core/scans';
import { recordDailyTotals } from '@foreshore/core/statistics';
import { systemDb } from '@foreshore/db/system';
import { hours, minutes } from '@foreshore/shared/time';
import { recurring } from './handler.ts';

export const scanJobs = [
  recurring('queue-rescans', minutes(1), async ({ database }) => {
    const due = await systemDb(database).root.groupBy({ by: ['tenantId'], where: { nextScanAt: { lte: new Date() } } });
    for (const { tenantId } of due) await database.inTenant(tenantId, queueDueScans);
  }),

  recurring('record-daily-totals', hours(1), async ({ database }, signal) => {
    for (const { id } of await systemDb(database).tenant.findMany({ select: { id: true } })) {
      signal.throwIfAborted();
      await database.inTenant(id, recordDailyTotals);
    }
  }),
];
