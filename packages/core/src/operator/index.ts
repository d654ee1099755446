export { changeDefaultPolicy, readDefaultPolicy } from './default-policy.ts';
export { approveRoots, EXPIRY_HORIZON, listAllRoots, revokeRoots, scheduleExpiry } from './root-approval.ts';
