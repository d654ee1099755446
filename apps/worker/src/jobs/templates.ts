import { hasTemplates, settleIdleTemplates, syncFolder, TEMPLATE_PROBE } from '@foreshore/core/inventory/templates';
import { runOnEverySite } from '@foreshore/ledger/schedule';
import { inTenants } from '@foreshore/runtime/tenants';
import { runTemplatesJob, syncTemplatesJob } from '@foreshore/shared/jobs/templates';
import { hours } from '@foreshore/shared/time';
import { handle, type JobHandler, recurring } from './handler.ts';

export const templateJobs: JobHandler[] = [
  handle(runTemplatesJob, (runtime, _, signal) =>
    inTenants(runtime, { to: 'run the templates', signal }, (db) => runOnEverySite(db, TEMPLATE_PROBE)),
  ),
  {
    ...recurring(syncTemplatesJob.name, hours(1), async (runtime, signal) => {
      if (await syncFolder(runtime, signal)) await runtime.jobs.enqueue(runTemplatesJob, {});
      await settleIdleTemplates(runtime, signal);
    }),
    async atStart(runtime) {
      const { settings, jobs } = runtime;
      if (settings.TEMPLATES_DIR || (await hasTemplates(runtime)))
        await jobs.enqueue(syncTemplatesJob, {}, { key: 'start' });
    },
  },
];
