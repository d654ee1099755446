import {
  deliver,
  dispatchEvents,
  dueDeliveries,
  pruneDeliveries,
  raiseFailingFeeds,
  raiseOverdueIssues,
  tellPeople,
  tenantsToDispatch,
} from '@foreshore/core/delivery/notifications';
import { syncTickets } from '@foreshore/core/delivery/tickets';
import { sendDueDigests } from '@foreshore/core/providers/desk';
import { forTenants } from '@foreshore/runtime/tenants';
import { deliverJob } from '@foreshore/shared/jobs/notifications';
import { hours, minutes, seconds } from '@foreshore/shared/time';
import { handle, recurring } from './handler.ts';

export const notificationJobs = [
  handle(deliverJob, (runtime, { tenantId, id }) => deliver(runtime, tenantId, id)),

  recurring('notify', seconds(10), async (runtime) => {
    const tenants = await tenantsToDispatch(runtime);
    await forTenants(runtime, { to: 'dispatch events', tenants }, (tenantId) => dispatchEvents(runtime, tenantId));
    for (const due of await dueDeliveries(runtime)) await runtime.jobs.enqueue(deliverJob, due, { key: due.id });
  }),

  recurring('tell-people', seconds(15), tellPeople),

  recurring('send-weekly-digests', minutes(15), sendDueDigests),

  recurring('raise-reminders', hours(1), async (runtime) => {
    await raiseOverdueIssues(runtime);
    await raiseFailingFeeds(runtime);
    await pruneDeliveries(runtime);
  }),

  recurring('sync-tickets', minutes(5), syncTickets),
];
