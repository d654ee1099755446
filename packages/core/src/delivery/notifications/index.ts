export { deliver, listDeliveries, mailsOfRuns, queueDeliveries, redeliver } from './deliveries.ts';
export type { Outgoing } from './message.ts';
export { dispatchEvents } from './dispatch.ts';
export {
  dueDeliveries,
  pruneDeliveries,
  raiseFailingFeeds,
  raiseOverdueIssues,
  tellPeople,
  tenantsToDispatch,
} from './rounds.ts';
