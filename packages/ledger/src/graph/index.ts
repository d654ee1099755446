export { affectedByAssets, affectedByExclusion } from './affected.ts';
export { ADDS_NO_REACH, ASSET_LOCATION, insideOf, IS_BEYOND_LIMIT, IS_CHARGED_FOR, SCANNABLE } from './conditions.ts';
export { announceFalsePositives, announceRemoval, DEPARTURES } from './departures.ts';
export { type ReachChange, reassess, reassessAll, reassessFrom } from './reassess.ts';
export { isOwn } from './rules.ts';
export { hiddenIds } from './set-aside.ts';
