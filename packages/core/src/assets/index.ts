export { openIssueCounts } from './issue-counts.ts';
export { getAsset, listAssets } from './read.ts';
export { isScannable } from './view.ts';
