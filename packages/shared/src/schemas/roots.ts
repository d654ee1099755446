import { z } from 'zod';
import { EXCLUSION_KINDS } from '../exclusions.ts';
import { ROOT_TYPES } from '../values/roots.ts';
import { assetRef, rootApproval, VERIFICATION_STATUSES } from './assets.ts';
import { anyOf, epochSeconds, id, orderBy, paging, searchText, timestamp } from './common.ts';
import { selectionOf } from './selection.ts';

export const MAX_ROOTS = 10_000;
export const MAX_EXCLUSIONS = 1000;

export const rootType = z.enum(ROOT_TYPES);
export const newRoot = z.object({
  value: z.string().max(2048),
  type: rootType,
  isSeparate: z
    .boolean()
    .optional()
    .describe('Makes a root even of what a verified root covers. It is then not scanned until it is verified itself.'),
});
export type NewRoot = z.output<typeof newRoot>;

export const newExclusion = z.object({
  kind: z.enum(EXCLUSION_KINDS).describe('`subtree` is a name and every name below it.'),
  value: z.string().max(2048),
  reason: z.string().trim().max(500).optional(),
});
export type NewExclusion = z.output<typeof newExclusion>;

export const exclusionQuery = paging.extend({
  valueIncludes: searchText.optional(),
  orderBy: orderBy(['value', 'kind', 'createdAt'], '-createdAt'),
});
export type ExclusionQuery = z.output<typeof exclusionQuery>;

export const exclusion = newExclusion.extend({
  id,
  reason: z.string().nullable(),
  createdAt: timestamp,
  hasMatches: z.boolean().describe('Whether it covers anything that has been found so far.'),
});
export type ExclusionView = z.input<typeof exclusion>;

const operatorRootFilter = z.object({
  tenantID: id.optional(),
  assetType: anyOf(rootType),
  rootVerificationStatus: anyOf(z.enum(VERIFICATION_STATUSES)),
  isVerified: z.boolean().optional(),
  valueIncludes: searchText.optional().describe("Part of the root's value or of its tenant's name."),
});
export type OperatorRootFilter = z.output<typeof operatorRootFilter>;

export const operatorRootQuery = operatorRootFilter.extend({
  ...paging.shape,
  orderBy: orderBy(['value', 'type', 'createdAt'], '-createdAt'),
});
export type OperatorRootQuery = z.output<typeof operatorRootQuery>;

export const operatorRoot = assetRef.extend({
  tenant: z.object({ id, name: z.string(), isApproved: z.boolean() }),
  rootVerificationStatus: z.enum(VERIFICATION_STATUSES),
  method: z.string().nullable(),
  approval: rootApproval.nullable(),
  onRecord: z
    .object({ authorisedBy: z.string().nullable(), contractReference: z.string().nullable() })
    .describe("What an approval records by default: from the root's row in an import, or the customer's record."),
  createdAt: timestamp,
});
export type OperatorRoot = z.input<typeof operatorRoot>;

export const operatorRootSelection = selectionOf(operatorRootFilter);
export type OperatorRootSelection = z.output<typeof operatorRootSelection>;

export const authorisation = z.object({
  authorisedBy: z
    .string()
    .trim()
    .min(1, 'Say who authorised scanning.')
    .max(200)
    .optional()
    .describe('By default, for each root, the person on record for it.'),
  contractReference: z.string().trim().max(200).optional(),
  expiresAt: epochSeconds.optional().describe('Epoch seconds. Scanning stops then.'),
});
export type Authorisation = z.output<typeof authorisation>;
