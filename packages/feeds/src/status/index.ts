export { matchInventories, raiseHeldMatches } from './matching.ts';
export { areCvesLoaded, feedProblems, listFeeds, requestSync } from './status.ts';
