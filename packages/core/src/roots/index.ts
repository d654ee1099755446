export { addRootDomain, rootDomainFrom } from './add.ts';
export { setScanMode } from './scan-mode.ts';
export { requestVerification, verifyRoot } from './verification.ts';
