export { checkedHosts, countHosts, listGaps, summariseHosts, tenantGaps } from './gaps.ts';
export { listCoverage } from './list.ts';
export type { CoverageScope } from './scope.ts';
export { tenantsWithFailedSources } from './sources.ts';
export { summariseCoverage } from './summary.ts';
export { type Concern, tasksWithGaps } from './task-gaps.ts';
