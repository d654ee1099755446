export { handOverLookalikes } from './hand-over.ts';
export { listLookalikes, setDismissed } from './list.ts';
export { IS_WATCHED, listSearches, ownDomains, requestSearches } from './searches.ts';
