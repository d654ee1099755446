export { addRoot, addRootDomain, addRoots, addToScope, requireRoomFor, rootDomainFrom } from './add.ts';
export { approveCandidates, declineCandidates } from './candidates.ts';
export { cascadeFalsePositives, setFalsePositive } from './false-positives.ts';
export { getOverallStatus } from './overall-status.ts';
export { getProgress, listProgress } from './progress.ts';
export { recheckRoot } from './recheck.ts';
export { dropUnreached, removeRoots, requestRemoval } from './remove.ts';
export { getGlobalScanConfig, setGlobalScanConfig, setScanMode } from './scan-mode.ts';
export { explainStanding, finderAmong, identityOf, rootsOf, standingsOf } from './standings.ts';
export {
  expireApprovals,
  grantVerification,
  requestVerification,
  verifyRoot,
  withdrawVerification,
} from './verification.ts';
export { approveOnRecord, authorityOnRecord } from './approval.ts';
export { startScan } from './start-scan.ts';
