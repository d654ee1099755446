export type { CertificateOptions, IssuedCertificate } from './authority.ts';
export { cpeName, type LabCve, nvdRecord } from './feed-records.ts';
export { type FeedContent, type FeedPublishers, publishFeeds } from './feeds.ts';
export type { Host } from './host.ts';
export { type Lab, LAB_NETWORKS, startLab } from './lab.ts';
export { serveCertificateLog, serveRegistry, serveServices, type Service } from './services.ts';
export type { Page, Site } from './web.ts';
export type { Records } from './zone.ts';
