import { z } from 'zod';
import { PACES } from '../pace.ts';
import { id, timestamp } from './common.ts';

/** How far one root has come, with the name shown for it. */
export const SCANNING_STATUSES = {
  deleting: 'Deleting',
  not_verified: 'Not verified',
  scan_disabled: 'Scan disabled',
  waiting_for_scanning: 'Waiting for scanning',
  scan_started: 'Scan started',
  assets_found: 'Assets found',
  no_assets_found: 'No assets found',
  no_issues_found: 'No issues found',
  scanning_continues: 'Scanning continues',
  scanned: 'Scanned',
} as const;
export type ScanningStatus = keyof typeof SCANNING_STATUSES;

/** The state of all of a tenant's roots together. */
export const OVERALL_STATES = {
  active_scanning: 'Active scanning',
  passive_scanning: 'Passive scanning',
  scanning_with_notes: 'Scanning with notes',
  scanning_disabled: 'Scanning disabled',
  scanner_disabled: 'Scanner disabled',
  scanning_issues: 'Scanning issues',
  unknown: 'Unknown',
  no_root_assets: 'No root assets',
  verification_required: 'Verification required',
} as const;
export type OverallState = keyof typeof OVERALL_STATES;

export const progress = z.object({
  assetId: id,
  assetAddedAt: timestamp,
  scanEnabledAt: timestamp.nullable(),
  scanStartedAt: timestamp.nullable(),
  assetsFoundAt: timestamp.nullable(),
  vulnsFoundAt: timestamp.nullable(),
  lastCompletedAt: timestamp.nullable(),
  nextScanAt: timestamp.nullable(),
  waitsFor: z.string().nullable().describe('The name of its location, while that has no agent.'),
  isScanning: z.boolean(),
  status: z.enum(Object.keys(SCANNING_STATUSES) as ScanningStatus[]),
  percent: z.int(),
  note: z.string().nullable().describe('What is stuck or needs attention, and why.'),
});
export type Progress = z.input<typeof progress>;

export const overallStatus = z.object({
  state: z.enum(Object.keys(OVERALL_STATES) as OverallState[]),
  assetsFound: z.enum([
    'HAS_ASSETS_FOUND',
    'NO_ASSETS_FOUND',
    'ROOT_ASSET_VERIFICATION_REQUIRED',
    'ROOT_ASSET_VERIFICATION_FAILED',
  ]),
  notes: z.array(z.string()),
});
export type OverallStatus = z.output<typeof overallStatus>;

export const globalScanConfig = z.object({
  scanMode: z.enum(['disabled', 'passive', 'active']).describe('What a root in mode `inherit` does.'),
  pace: z.enum(PACES).nullable().describe("It can only lower the instance's pace. Null follows the instance."),
});
export type GlobalScanConfig = z.output<typeof globalScanConfig>;
