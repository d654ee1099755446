import { z } from 'zod';
import { assetRef } from './assets.ts';
import { anyOf, id, orderBy, paging, timestamp } from './common.ts';

export const COVERAGE_STATES = {
  failed: 'Could not check',
  partial: 'Partly checked',
  refused: 'Not tried',
  stale: 'Not in the last scan',
  pending: 'Waiting',
  checked: 'Checked',
} as const;

export const coverageState = z.enum(['failed', 'partial', 'refused', 'stale', 'pending', 'checked']);
export type CoverageState = z.output<typeof coverageState>;

export const coverageFilter = z.object({
  assetID: anyOf(id).describe("An address's coverage includes that of its ports."),
  rootAssetID: anyOf(id),
});
export type CoverageFilter = z.output<typeof coverageFilter>;

export const coverageQuery = coverageFilter.extend({
  ...paging.shape,
  state: anyOf(coverageState),
  orderBy: orderBy(['state', 'asset', 'title', 'checkedAt'], 'state'),
});
export type CoverageQuery = z.output<typeof coverageQuery>;

export const coverageItem = z.object({
  id,
  asset: assetRef,
  probe: z.string(),
  title: z.string().describe('What was looked at.'),
  target: z.string().nullable().describe('Which site of a name, or which part of the work.'),
  state: coverageState,
  reason: z.string().nullable().describe('Why all or part of it could not be checked.'),
  checksCount: z.int().describe('The checks that judge it.'),
  unchecked: z.array(z.object({ alertId: z.string(), name: z.string(), reason: z.string() })),
  checkedAt: timestamp.nullable().describe('When it last ran to its end.'),
  triedAt: timestamp.nullable(),
});
export type CoverageItem = z.input<typeof coverageItem>;

export const coverageSummary = z.object({
  total: z.int(),
  counts: z.record(coverageState, z.int()),
  checkedAt: timestamp.nullable().describe('The latest check.'),
  limits: z
    .array(z.object({ reason: z.string(), assetsCount: z.int() }))
    .describe('The names and addresses that may not be scanned in full, and why.'),
});
export type CoverageSummary = z.input<typeof coverageSummary>;
