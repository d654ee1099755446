export { assetCondition } from './filter.ts';
export { openIssueCounts } from './issue-counts.ts';
export { mapPoints } from './map.ts';
export { changeTags, setComment } from './notes.ts';
export { assetNames, countAssets, getAsset, listAssets, requireAsset } from './read.ts';
export { listDependencies, listRelated, listRelations } from './relations.ts';
export { aimedAt, among, type AssetChange, idsOf, resultOf, selectAssets, type Selected } from './selection.ts';
export { listTags } from './tags.ts';
export { approvalOf, flagsOf, isScannable } from './view.ts';
