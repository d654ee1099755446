import { queueDueScans } from '@foreshore/core/scans';
import { systemDb } from '@foreshore/db/system';
import { minutes } from '@foreshore/shared/time';
import { recurring } from './handler.ts';

export const scanJobs = [
  recurring('queue-rescans', minutes(1), async ({ database }) => {
    const due = await systemDb(database).root.groupBy({ by: ['tenantId'], where: { nextScanAt: { lte: new Date() } } });
    for (const { tenantId } of due) await database.inTenant(tenantId, queueDueScans);
  }),
];
