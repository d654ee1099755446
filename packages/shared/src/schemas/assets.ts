import { z } from 'zod';
import { ASSET_TYPES, SCAN_MODES } from '../graph.ts';
import { MAX_HOSTNAMES } from '../hostnames.ts';
import { RATINGS } from '../severity.ts';
import { anyOf, epochSeconds, id, orderBy, paging, portNumbers, queryText, searchText, timestamp } from './common.ts';
import { discoveryMethod, relation } from './graph.ts';
import { locationRef } from './locations.ts';
import { assetMetadata } from './metadata.ts';
import { selectionOf } from './selection.ts';
import { CERTIFICATE_STATUSES } from './tls.ts';

export { CERTIFICATE_STATUSES };

export const VERIFICATION_STATUSES = ['pending', 'running', 'verified', 'failed', 'error'] as const;
export const VERIFICATION_METHODS = ['dns', 'file'] as const;
export const SYSTEM_TAGS = ['deleting', 'deleted', 'verifying', 'verified', 'declined'] as const;

export const MAX_VULNERABLE_PORTS = 99;
export const MAX_TAGS = 50;
export const MAX_TAG_LENGTH = 50;
const MAX_COMMENT_LENGTH = 10_000;

export const assetType = z.enum(ASSET_TYPES);
export const scanMode = z.enum(SCAN_MODES);
export const assetRef = z.object({ id, type: assetType, value: z.string() });
export const hostnames = z
  .array(z.string())
  .describe(`The tenant's names for the asset, shortest first, and at most ${MAX_HOSTNAMES}.`);
export const countsByRating = z.record(z.enum(RATINGS), z.int());

export const tag = z.object({ id: z.string(), name: z.string(), isSystem: z.boolean() });
export type Tag = z.output<typeof tag>;

export const tagName = z
  .string()
  .trim()
  .min(1, 'A tag needs a name.')
  .max(MAX_TAG_LENGTH, `A tag has at most ${MAX_TAG_LENGTH} characters.`)
  .regex(/^[^,\p{Cc}]*$/u, 'A tag cannot hold a comma or a line break.')
  .refine((name) => !SYSTEM_TAGS.some((system) => system === name.toLowerCase()), 'System tags cannot be edited.');
export const tagNames = z.array(tagName).max(MAX_TAGS);
export const comment = z.string().trim().max(MAX_COMMENT_LENGTH).describe('An empty one removes the comment.');

export const rootApproval = z.object({
  approvedBy: z.string().describe('The operator.'),
  authorisedBy: z.string(),
  contractReference: z.string().nullable(),
  expiresAt: timestamp.nullable(),
});

const rootVerification = z.object({
  file: z.object({ name: z.string(), content: z.string() }),
  dnsRecord: z.string(),
  method: z.string().nullable().describe('How it was verified or last tried, such as dns, file or operator.'),
  problem: z.string().nullable().describe('Why the last attempt did not succeed.'),
  verifiedAt: timestamp.nullable(),
  graceEndsAt: timestamp.nullable().describe('Set while the proof is missing: when scanning stops unless it returns.'),
  approval: rootApproval.nullable(),
});

const evidence = z.object({
  method: z.string(),
  from: assetRef,
  detail: z.string().nullable(),
  isGone: z.boolean(),
  lastSeenAt: timestamp,
});

export const asset = assetRef.extend({
  scanMode,
  isRoot: z.boolean(),
  isRootCandidate: z.boolean(),
  isDependency: z.boolean().describe("Someone else's, and relied on by an asset."),
  isFalsePositive: z.boolean(),
  isMarkedFalsePositive: z.boolean().describe('False for a false positive that only follows its parents.'),
  isExcluded: z.boolean(),
  isScannable: z.boolean(),
  isBeyondLimit: z.boolean().describe('The plan has no room for it, so it is not scanned.'),
  isActive: z.boolean(),
  isExposed: z.boolean().describe('False once its name, or every link to it, is gone.'),
  access: z.enum(['none', 'passive', 'web', 'full']).describe('How far it may be scanned now.'),
  locked: z.boolean().describe('It cannot be changed, because its root asset is being removed.'),
  tags: z.array(tag),
  comment: z.string().nullable(),
  internalComment: z.string().nullable().describe("The provider's staff's own. Null for everyone else."),
  rootAsset: assetRef.nullable(),
  location: locationRef.nullable().describe('Where it is scanned from. Null for the server.'),
  rootVerificationStatus: z.enum(VERIFICATION_STATUSES).nullable(),
  rootVerification: rootVerification.nullable(),
  confidence: z.int().nullable().describe('For a candidate: a percentage, from its evidence.'),
  evidence: z.array(evidence).describe('For a candidate: why it seems to have the same owner, strongest first.'),
  discoveryMethods: z.array(z.string()),
  foundOnPages: z.array(z.string()),
  issuesCount: z.int().describe('The open issues on it and on the ports behind it.'),
  directVulnerabilitiesCount: z.int(),
  vulnerabilityStats: countsByRating,
  portVulnerabilityStats: countsByRating.describe('For an address or a name: the open issues on the ports behind it.'),
  vulnerablePorts: z.array(assetRef).describe(`The first ${MAX_VULNERABLE_PORTS} ports that have those.`),
  rootVulnerabilityStats: countsByRating.nullable().describe('For a root: the open issues of all its assets.'),
  descendantsCount: z.int().nullable().describe('For a root: the assets that belong to it.'),
  directAndDerivedSubdomainsCount: z.int().nullable().describe('For a root: the names among those.'),
  totalScans: z.int(),
  createdAt: timestamp,
  lastSeenAt: timestamp,
  lastActiveAt: timestamp.describe('It is active for seven days from then.'),
  lastScannedAt: timestamp.nullable(),
  metadata: assetMetadata.optional(),
});
export type AssetView = z.input<typeof asset>;

const certificateFilter = z.strictObject({
  status: anyOf(z.enum(CERTIFICATE_STATUSES)),
  subject: searchText.optional().describe('Part of the subject or of a name on the certificate.'),
  issuer: searchText.optional().describe('Part of the issuer.'),
  notValidBeforeGte: epochSeconds.optional(),
  notValidBeforeLte: epochSeconds.optional(),
  notValidAfterGte: epochSeconds.optional(),
  notValidAfterLte: epochSeconds.optional(),
});

export const assetFilter = z.object({
  query: queryText.optional(),
  assetType: anyOf(assetType),
  excludeAssetType: anyOf(assetType),
  rootAssetID: anyOf(id),
  techID: anyOf(id),
  userGroupID: anyOf(id),
  isRoot: z.boolean().optional(),
  isRootCandidate: z.boolean().optional(),
  isDeclined: z.boolean().optional().describe('True lists the candidates that were declined.'),
  isFalsePositive: z.boolean().optional(),
  isExcluded: z.boolean().optional(),
  isActive: z.boolean().optional(),
  isBillable: z.boolean().optional().describe('Names and addresses that are scannable, active and exposed.'),
  isBeyondLimit: z.boolean().optional(),
  scannableOnly: z.boolean().optional(),
  hasIssues: z.boolean().optional().describe('Open ones, on the asset or on the ports behind it.'),
  hasDirectIssues: z.boolean().optional().describe('Open ones on the asset itself.'),
  hasScreenshot: z.boolean().optional(),
  hasMaliciousTrafficHits: z.boolean().optional(),
  scanMode: anyOf(scanMode),
  rootVerificationStatus: anyOf(z.enum(VERIFICATION_STATUSES)),
  discoveryMethod: anyOf(discoveryMethod),
  tags: anyOf(searchText),
  port: portNumbers.describe('Ports with one of these numbers.'),
  service: anyOf(searchText).describe('Ports that speak one of these, such as ssh or elasticsearch.'),
  ip: searchText.optional().describe('An exact address, and its ports.'),
  valueStartsWith: searchText.optional(),
  valueIncludes: searchText.optional().describe('In a list of only ports or certificates, their names count too.'),
  createdAtGte: epochSeconds.optional(),
  createdAtLte: epochSeconds.optional(),
  lastSeenAtGte: epochSeconds.optional(),
  lastSeenAtLte: epochSeconds.optional(),
  metadata: z.strictObject({ sslCertificate: certificateFilter.optional() }).optional(),
});
export type AssetFilter = z.output<typeof assetFilter>;

export const assetQuery = assetFilter.extend({
  ...paging.shape,
  orderBy: orderBy(
    [
      'value',
      'type',
      'scanMode',
      'createdAt',
      'lastSeenAt',
      'lastScannedAt',
      'confidence',
      'issuesCount',
      'directVulnerabilitiesCount',
      'notValidAfter',
    ],
    '-createdAt',
  ),
  withMeta: z.boolean().default(false),
});
export type AssetQuery = z.output<typeof assetQuery>;

export const relatedQuery = assetQuery.extend({
  id,
  relationType: anyOf(relation),
  direction: z.enum(['out', 'in', 'both']).default('both').describe('`out` follows the links from the asset.'),
  depth: z.int().min(1).max(3).default(1),
});
export type RelatedQuery = z.output<typeof relatedQuery>;

/** What a bulk action applies to. */
export const assetSelection = selectionOf(assetFilter);
export type AssetSelection = z.output<typeof assetSelection>;

export const assetCounts = z.object({ total: z.int(), byType: z.record(assetType, z.int()) });
export type AssetCounts = z.output<typeof assetCounts>;
