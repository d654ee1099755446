import { z } from 'zod';
import { RATINGS } from '../severity.ts';
import { assetRef, assetType } from './assets.ts';
import { anyOf, epochSeconds, id, orderBy, paging, searchText, timestamp } from './common.ts';

export const ISSUE_STATUSES = {
  open: 'Open',
  fixed: 'Fixed',
  accepted: 'Accepted risk',
  fp: 'False positive',
} as const;
export const ISSUE_TYPES = ['cve', 'dast', 'other'] as const;
export const CONFIDENCES = ['confirmed', 'version', 'possible'] as const;

export const CHECK_GROUPS = {
  'vulnerable-software': 'Vulnerable software',
  'web-app': 'Web app vulnerabilities',
  'attack-surface': 'Attack surface reduction',
  'information-leakage': 'Information leakage',
  encryption: 'Encryption weaknesses',
  misconfiguration: 'Misconfigurations',
} as const;
export type CheckGroup = keyof typeof CHECK_GROUPS;

export const issueStatus = z.enum(['open', 'fixed', 'accepted', 'fp']);
export const rating = z.enum(RATINGS);

export const capturedRequest = z.object({
  requestMethod: z.string(),
  requestURL: z.string(),
  requestTimestamp: z.iso.datetime(),
  roundTripTime: z.number().describe('Milliseconds.'),
  requestHeaders: z.record(z.string(), z.string()),
  responseStatus: z.int(),
  responseHeaders: z.record(z.string(), z.string()),
  requestBody: z.string(),
  responseBody: z.string(),
  cookieParams: z.array(z.string()),
});
export type CapturedRequest = z.output<typeof capturedRequest>;

export const kevEntry = z.object({
  vulnerability: z.string(),
  added: z.string(),
  action: z.object({ due: z.string(), name: z.string() }),
});

export const affectedSoftware = z.object({ name: z.string(), version: z.string(), fixedIn: z.string().nullable() });
export type AffectedSoftware = z.output<typeof affectedSoftware>;

const reference = z.object({ id: z.string(), url: z.string() });

export const issue = z.object({
  id,
  name: z.string(),
  alertId: z.string(),
  type: z.enum(ISSUE_TYPES),
  group: z.string(),
  status: z.object({ id: issueStatus, name: z.string() }),
  severity: z.object({ rating, score: z.number(), version: z.string().nullable() }),
  confidence: z.enum(CONFIDENCES),
  kev: z.boolean(),
  epss: z.object({ score: z.number(), percentile: z.number() }).nullable(),
  cve: reference.nullable(),
  cwes: z.array(reference),
  euvd: reference.nullable(),
  software: affectedSoftware.nullable(),
  targets: z.array(z.string()),
  asset: assetRef.extend({ rootAsset: assetRef.nullable() }),
  isPossiblyFixed: z.boolean(),
  createdAt: timestamp,
  lastSeenAt: timestamp,
});
export type IssueView = z.input<typeof issue>;

export const issueDetail = issue.extend({
  kev: kevEntry.nullable(),
  description: z.string(),
  solution: z.string(),
  references: z.array(z.string()),
  evidence: z.string(),
  requests: z.array(capturedRequest),
  closedAt: timestamp.nullable(),
  closedReason: z.string().nullable(),
});
export type IssueDetail = z.input<typeof issueDetail>;

export const issueFilter = z.object({
  assetID: anyOf(id),
  assetType: anyOf(assetType),
  rootAssetID: anyOf(id),
  nameExact: searchText.optional(),
  nameIncludes: searchText.optional(),
  rating: anyOf(rating),
  status: anyOf(issueStatus),
  isKev: z.boolean().optional(),
  isAssetFalsePositive: z.boolean().optional(),
  lastSeenAtGte: epochSeconds.optional(),
  lastSeenAtLte: epochSeconds.optional(),
  createdAtGte: epochSeconds.optional(),
  createdAtLte: epochSeconds.optional(),
});
export type IssueFilter = z.output<typeof issueFilter>;

export const issueQuery = issueFilter.extend({
  ...paging.shape,
  orderBy: orderBy(['lastSeenAt', 'createdAt', 'severity', 'epss', 'name', 'asset'], '-lastSeenAt'),
});
export type IssueQuery = z.output<typeof issueQuery>;
