export { applyScanPolicy } from './policy.ts';
export { cancelScans, ENGINE_CHANNEL, PRIORITY, queueDueScans, queueScan, requestScan, wakeEngine } from './queue.ts';
export { getScan, listScans } from './read.ts';
