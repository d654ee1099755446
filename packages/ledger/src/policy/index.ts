export { isQuietNow, QUIET_TENANTS } from './quiet.ts';
export { getDefaultPolicy, getPolicy, policyOf } from './read.ts';
export { checkTimeZone, saveDefaultPolicy, savePolicy } from './write.ts';
export { approvalFloorOf, isProvider, locksOf, requireUnlocked, tierOf } from './tier.ts';
