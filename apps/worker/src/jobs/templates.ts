import type { Runtime } from '@foreshore/core/runtime';
import { syncFolder } from '@foreshore/core/templates';
import { systemDb } from '@foreshore/db/system';
import { runTemplatesJob, syncTemplatesJob } from '@foreshore/shared/jobs/templates';
import { hours } from '@foreshore/shared/time';
import { runOnEverySite } from '../engine/plan/every-site.ts';
import { communityTemplates } from '../probes/templates/index.ts';
import { handle, type JobHandler, recurring } from './handler.ts';

async function runForEveryTenant({ database }: Runtime): Promise<void> {
  for (const { id } of await systemDb(database).tenant.findMany({ select: { id: true } })) {
    await database.inTenant(id, (db) => runOnEverySite(db, communityTemplates));
  }
}

export const templateJobs: JobHandler[] = [
  handle(runTemplatesJob, runForEveryTenant),
  {
    ...recurring(syncTemplatesJob.name, hours(1), async (runtime, signal) => {
      if (await syncFolder(runtime, signal)) await runtime.jobs.enqueue(runTemplatesJob, {});
    }),
    async atStart({ settings, jobs }) {
      if (settings.TEMPLATES_DIR) await jobs.enqueue(syncTemplatesJob, {}, { key: 'start' });
    },
  },
];
