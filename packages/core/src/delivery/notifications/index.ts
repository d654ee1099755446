export { customerNews } from './customer-news.ts';
export { deliver, listDeliveries, mailsOfRuns, redeliver } from './deliveries.ts';
export type { Outgoing } from './message.ts';
export { dispatchEvents } from './dispatch.ts';
export { queueDeliveries } from './queue.ts';
export {
  dueDeliveries,
  pruneDeliveries,
  raiseFailingFeeds,
  raiseOverdueIssues,
  tellPeople,
  tenantsToDispatch,
} from './rounds.ts';
export { takeWaitingEvents } from './waiting-events.ts';
