export { listFeeds, requestSync } from './status.ts';
