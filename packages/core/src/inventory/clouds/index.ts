export { getCloudAccount, listCloudAccounts } from './accounts.ts';
export { addCloudAccount, awsSetupOf, replaceCredentials } from './credentials.ts';
export { describeGaps } from './gaps.ts';
export { keepRecords, listRecords, type RecordWithOrigins } from './records.ts';
export { heldAddresses } from './released.ts';
export { noteSync, type Resource, sealedCredentials, type Sync, syncCloudAccount } from './sync.ts';
