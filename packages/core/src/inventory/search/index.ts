export { searchAssets } from './hits.ts';
export { summariseSearch } from './summary.ts';
