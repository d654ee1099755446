export { addRootAt, assignRoot } from './assign.ts';
export { raiseAbsences } from './away.ts';
export { listLocations, listScanAddresses } from './list.ts';
export { addLocation, removeLocation, renameLocation, replaceToken, revokeToken } from './manage.ts';
export { type AgentDesk, openAgentDesk, partyOf } from './sessions.ts';
