export { answerRequests, decide, floorForActor, keepingSevereRisks, waitingRules } from './approvals.ts';
export { dueDate } from './due.ts';
export { reconcileTouched, type Touched } from './reconcile.ts';
export {
  expireDecisions,
  reviewIssues,
  reviewIssuesOn,
  reviewIssuesUnder,
  tenantsWithExpiries,
  updateDueDates,
} from './review.ts';
export {
  ACTION_ID,
  IS_CLOSED,
  IS_NEW,
  IS_OVERDUE,
  isFixedBy,
  isFixedByAny,
  isPossiblyFixed,
  isUnreachable,
  lastScans,
  MAY_HAVE_GAP,
  onlyUnreachable,
  RATING,
  ratingFor,
  uncheckedBy,
  unreachableTasks,
} from './states.ts';
export { assign, noteRetest } from './triage.ts';
