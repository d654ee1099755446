export { assignRows, commentOnRows, retestRows, snoozeRows } from './actions.ts';
export { listAllChanges } from './changes.ts';
export { getDigestSetting, sendDigestNow, sendDueDigests, setDigestSetting } from './digest.ts';
export { getQueueRow, listQueueRows } from './queue.ts';
