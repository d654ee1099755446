export { LONGEST_PAUSE_DAYS, type Shown } from './attestation.ts';
export type { BoardFigures, TrendMonth } from './board.ts';
export type { AttestationContent, Finding, Heading, ReportContent, RunContent } from './content.ts';
export { discardDraft, releaseDraft } from './drafts.ts';
export { listHostRecords, listScanRecords, recordScopeOf } from './records.ts';
export {
  changeReport,
  createReport,
  getReport,
  issueFilterOfReport,
  listReports,
  removeReport,
  requireReport,
} from './reports.ts';
export { generateRun, listRuns, outputOf, pdfOf, sendRun, startDueRuns, startRun } from './runs.ts';
export { nextSending } from './schedule.ts';
export { verdictOf } from './verdict.ts';
