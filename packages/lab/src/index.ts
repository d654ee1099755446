export type { CertificateOptions, IssuedCertificate } from './authority.ts';
export type { Host } from './host.ts';
export { type Lab, LAB_NETWORKS, startLab } from './lab.ts';
export type { Page, Site } from './web.ts';
export type { Records } from './zone.ts';
