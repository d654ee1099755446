export type { Demo } from './demo.ts';
export type { Jobs } from './jobs.ts';
export { inTenant, type TenantContext } from './tenant-context.ts';
export { openNetwork, openRuntime, type Runtime, sourceAddresses, userAgentOf } from './runtime.ts';
export { digestOf, KEY_FILE, keyFileIn, randomToken, SEALED, type Secrets, secretsIn, setKeyAside } from './secrets.ts';
export { publicUrlOf, readSettings, type Settings } from './settings/index.ts';
export { VERSION } from './version.ts';
