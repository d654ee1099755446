export { matchInventories } from './matching.ts';
export { listFeeds, requestSync } from './status.ts';
