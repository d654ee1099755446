export { assetsInGroups } from './assets.ts';
export { changeGroup, createGroup, deleteGroup, getGroup, listGroups } from './groups.ts';
