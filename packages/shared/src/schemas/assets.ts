import { z } from 'zod';
import { ASSET_TYPES, SCAN_MODES } from '../graph.ts';
import { RATINGS } from '../severity.ts';
import { anyOf, epochSeconds, id, orderBy, paging, searchText, timestamp } from './common.ts';
import { assetMetadata } from './metadata.ts';

export const VERIFICATION_STATUSES = ['pending', 'running', 'verified', 'failed', 'error'] as const;
export const VERIFICATION_METHODS = ['dns', 'file'] as const;

export const assetType = z.enum(ASSET_TYPES);
export const scanMode = z.enum(SCAN_MODES);
export const assetRef = z.object({ id, type: assetType, value: z.string() });
export const countsByRating = z.record(z.enum(RATINGS), z.int());

export const asset = assetRef.extend({
  scanMode,
  isRoot: z.boolean(),
  isRootCandidate: z.boolean(),
  isFalsePositive: z.boolean(),
  isScannable: z.boolean(),
  isActive: z.boolean(),
  rootAsset: assetRef.nullable(),
  rootVerificationStatus: z.enum(VERIFICATION_STATUSES).nullable(),
  rootVerification: z
    .object({
      file: z.object({ name: z.string(), content: z.string() }),
      dnsRecord: z.string(),
      problem: z.string().nullable().describe('Why the last attempt did not succeed.'),
    })
    .nullable(),
  directVulnerabilitiesCount: z.int(),
  vulnerabilityStats: countsByRating,
  totalScans: z.int(),
  createdAt: timestamp,
  lastSeenAt: timestamp,
  lastScannedAt: timestamp.nullable(),
  metadata: assetMetadata.optional(),
});
export type AssetView = z.input<typeof asset>;

export const assetFilter = z.object({
  assetType: anyOf(assetType),
  excludeAssetType: anyOf(assetType),
  rootAssetID: anyOf(id),
  isRoot: z.boolean().optional(),
  isRootCandidate: z.boolean().optional(),
  isFalsePositive: z.boolean().optional(),
  isActive: z.boolean().optional(),
  valueStartsWith: searchText.optional(),
  valueIncludes: searchText.optional(),
  createdAtGte: epochSeconds.optional(),
  createdAtLte: epochSeconds.optional(),
});
export type AssetFilter = z.output<typeof assetFilter>;

export const assetQuery = assetFilter.extend({
  ...paging.shape,
  orderBy: orderBy(['value', 'type', 'createdAt', 'lastSeenAt', 'lastScannedAt'], '-createdAt'),
  withMeta: z.boolean().default(false),
});
export type AssetQuery = z.output<typeof assetQuery>;
