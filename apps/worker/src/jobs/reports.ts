import { requireDescriptors } from '@foreshore/core/outages';
import { generateRun, startDueRuns } from '@foreshore/core/reports';
import { systemDb } from '@foreshore/db/system';
import { renderReportJob } from '@foreshore/shared/jobs/reports';
import { seconds } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

export const reportJobs = [
  // The PDF library and its fonts are large, so they load with the first report.
  handle(renderReportJob, (runtime, { tenantId, runId }) =>
    generateRun(runtime, tenantId, runId, async (content) => {
      requireDescriptors();
      return (await import('../reports/document.tsx')).renderReport(content);
    }),
  ),

  recurring('run-due-reports', seconds(10), async ({ database, jobs }) => {
    const db = systemDb(database);
    const isPast = { lte: new Date() };
    const abandoned = await db.reportRun.findMany({
      where: { endedAt: null, heldUntil: isPast },
      select: { tenantId: true, id: true },
    });
    for (const { tenantId, id } of abandoned) await jobs.enqueue(renderReportJob, { tenantId, runId: id }, { key: id });
    for (const { tenantId } of await db.report.groupBy({ by: ['tenantId'], where: { nextRunAt: isPast } })) {
      await database.inTenant(tenantId, (tenant) => startDueRuns(tenant, jobs));
    }
  }),
];
