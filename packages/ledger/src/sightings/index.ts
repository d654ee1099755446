export { IS_BY_TEMPLATE, IS_LIVE, markChecks, markEach, markWhere, type NotPresent } from './not-present.ts';
export { type Found, markPresent } from './present.ts';
export { SIGHTINGS_OF_TASK, sightingsOf } from './read.ts';
export { neighboursOf, type Target } from './same-host.ts';
export { joinShared, releaseShared } from './shared-faults.ts';
export { isFromSource, SOURCES } from './sources.ts';
