import { generateRun, startDueRuns } from '@foreshore/core/delivery/reports';
import { recordUsage } from '@foreshore/core/providers/usage';
import { systemDb } from '@foreshore/db/system';
import { requireDescriptors } from '@foreshore/runtime/outages';
import { inTenants } from '@foreshore/runtime/tenants';
import { renderReportJob } from '@foreshore/shared/jobs/reports';
import { hours, seconds } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

export const reportJobs = [
  // The PDF library and its fonts are large, so they load with the first report.
  handle(renderReportJob, (runtime, { tenantId, runId }) =>
    generateRun(runtime, tenantId, runId, async (content) => {
      requireDescriptors();
      return (await import('@foreshore/core/delivery/pdf/report')).renderReport(content);
    }),
  ),

  recurring('record-usage', hours(1), ({ database }) => recordUsage(systemDb(database))),

  recurring('run-due-reports', seconds(10), async (runtime, signal) => {
    const { database, jobs } = runtime;
    const db = systemDb(database);
    const isPast = { lte: new Date() };
    const abandoned = await db.reportRun.findMany({
      where: { endedAt: null, heldUntil: isPast },
      select: { tenantId: true, id: true },
    });
    for (const { tenantId, id } of abandoned) await jobs.enqueue(renderReportJob, { tenantId, runId: id }, { key: id });
    const due = await db.report.groupBy({
      by: ['tenantId'],
      where: { nextRunAt: isPast, tenant: { archivedAt: null } },
    });
    const tenants = due.map(({ tenantId }) => tenantId);
    await inTenants(runtime, { to: 'start the reports that are due', tenants, signal }, (tenant) =>
      startDueRuns(tenant, jobs),
    );
  }),
];
