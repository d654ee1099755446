export { advanceRetests } from './advance.ts';
export { retestOf } from './outcome.ts';
export { issuesCovering, requestRetest, retestTasks } from './request.ts';
