export { approveRoots, EXPIRY_HORIZON, listAllRoots, revokeRoots, scheduleExpiry } from './root-approval.ts';
