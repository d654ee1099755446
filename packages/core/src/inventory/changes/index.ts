export { changeCondition, changeViews, listChanges, summariseChanges } from './read.ts';
