import {
  deliver,
  dispatchEvents,
  dueDeliveries,
  pruneDeliveries,
  raiseFailingFeeds,
  raiseOverdueIssues,
  tenantsToDispatch,
} from '@foreshore/core/notifications';
import type { Runtime } from '@foreshore/core/runtime';
import { syncTickets } from '@foreshore/core/tickets';
import { systemDb } from '@foreshore/db/system';
import { deliverJob } from '@foreshore/shared/jobs/notifications';
import { hours, minutes, seconds } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

/** One tenant's trouble must not hold up the others. */
async function inEach({ log }: Runtime, tenantIds: string[], work: (tenantId: string) => Promise<void>): Promise<void> {
  for (const tenantId of tenantIds)
    await work(tenantId).catch((error: unknown) => log.warn({ err: error, tenantId }, 'Skipped a tenant'));
}

export const notificationJobs = [
  handle(deliverJob, (runtime, { tenantId, id }) => deliver(runtime, tenantId, id)),

  recurring('notify', seconds(10), async (runtime) => {
    await inEach(runtime, await tenantsToDispatch(runtime), (tenantId) => dispatchEvents(runtime, tenantId));
    for (const due of await dueDeliveries(runtime)) await runtime.jobs.enqueue(deliverJob, due, { key: due.id });
  }),

  recurring('raise-reminders', hours(1), async (runtime) => {
    await raiseOverdueIssues(runtime);
    await raiseFailingFeeds(runtime);
    await pruneDeliveries(runtime);
  }),

  recurring('sync-tickets', minutes(5), async (runtime) => {
    const tenants = await systemDb(runtime.database).ticket.groupBy({ by: ['tenantId'] });
    await inEach(
      runtime,
      tenants.map(({ tenantId }) => tenantId),
      (tenantId) => syncTickets({ runtime, tenantId }),
    );
  }),
];
