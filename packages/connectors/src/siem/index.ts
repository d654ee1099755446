export { toOcsf } from './ocsf.ts';
export { isSentinelEndpoint, sendToSentinel } from './sentinel.ts';
export { sendToSplunk } from './splunk.ts';
export { sendToSyslog } from './syslog.ts';
