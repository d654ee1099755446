export { addReportedAssets, type ReportedAsset } from './assets.ts';
export { type OwnDefinition, type Planned, planReported, type Reported } from './plan.ts';
export { endReported, recordReported, withdrawReported } from './record.ts';
