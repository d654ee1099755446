import { z } from 'zod';
import { plural } from '../text.ts';
import { assetRef } from './assets.ts';
import { anyOf, id, orderBy, paging, searchText, timestamp } from './common.ts';

/** How one probe on one asset went. */
export const COVERAGE_STATES = {
  blocked: 'Blocked',
  failed: 'Could not check',
  partial: 'Partly checked',
  refused: 'Not tried',
  stale: 'Not in the last scan',
  pending: 'Waiting',
  checked: 'Checked',
} as const;

export const coverageState = z.enum(['blocked', 'failed', 'partial', 'refused', 'stale', 'pending', 'checked']);
export type CoverageState = z.output<typeof coverageState>;

/** Why a host was not checked in full, with what a reader can do about it. Lists follow this order. */
export const GAP_CAUSES = {
  blocked: {
    label: 'Blocked',
    text: "A firewall or bot protection turned the scanner away. Allow the scanner's address, or user agents that begin with Foreshore/, and scan again.",
  },
  unresolved: { label: 'Does not resolve', text: 'DNS gave no address to scan.' },
  failed: { label: 'Could not check', text: 'It did not answer, or its answer could not be read.' },
  away: { label: 'Agent away', text: 'Its scan waits for an agent at the location that it is scanned from.' },
  scanFailed: { label: 'Scan failed', text: "Its last scan could not run. The scan's page says why." },
  refused: { label: 'Not tried', text: 'The scanner was not allowed to contact it.' },
  forbidden: { label: 'Not allowed', text: "The address is private, or on the operator's block list." },
  quota: { label: 'Over the quota', text: 'The quota or the plan has no room for it.' },
  expired: { label: 'Plan expired', text: 'Scanning resumes when a plan is chosen.' },
  contractEnded: { label: 'Contract ended', text: 'Scanning resumes when the provider extends the contract.' },
  unverified: { label: 'Not verified', text: 'Its root asset is not verified.' },
  unapproved: { label: 'Web checks only', text: 'Ports are scanned once the operator has approved this tenant.' },
  excluded: { label: 'Excluded', text: 'An exclusion covers it.' },
  disabled: { label: 'Turned off', text: 'Scanning is turned off.' },
  passive: { label: 'Passive', text: 'Only DNS and third-party data are read.' },
  pending: { label: 'Not scanned yet', text: 'No scan has finished with it yet.' },
  partial: { label: 'Partly checked', text: 'Some of its ports or checks gave no result.' },
  address: { label: 'Address not checked', text: 'None of its addresses could be checked.' },
  shared: {
    label: 'Shared address',
    text: "It belongs to a CDN or a hosting company. Only your names' sites on it are checked.",
  },
  abandoned: { label: 'No longer yours', text: 'No name points to it any more.' },
  falsePositive: { label: 'False positive', text: 'It is set as a false positive.' },
} as const;
export type GapCause = keyof typeof GAP_CAUSES;
export const gapCause = z.enum(Object.keys(GAP_CAUSES) as GapCause[]);

export const coverageFilter = z.object({
  assetID: anyOf(id).describe("An address's coverage includes that of its ports."),
  rootAssetID: anyOf(id),
  assetValueIncludes: searchText.optional().describe('Part of a name or an address.'),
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
  target: z.string().nullable().describe('Which site of a name, or which part of the work, in words.'),
  state: coverageState,
  reason: z.string().nullable().describe('Why all or part of it could not be checked.'),
  checksCount: z.int().describe('The checks that judge it.'),
  unchecked: z.array(z.object({ alertId: z.string(), name: z.string(), reason: z.string() })),
  checkedAt: timestamp.nullable().describe('When it last ran to its end.'),
  triedAt: timestamp.nullable(),
});
export type CoverageItem = z.input<typeof coverageItem>;

export const gapQuery = coverageFilter.extend({ ...paging.shape, cause: anyOf(gapCause) });
export type GapQuery = z.output<typeof gapQuery>;

const host = assetRef.extend({
  isInInventory: z
    .boolean()
    .describe('False for one that the scanner heard of and was kept from confirming. It has no page.'),
});

/** A host that was not checked in full. */
export const hostGap = host.extend({ cause: gapCause, reason: z.string() });
export type HostGap = z.output<typeof hostGap>;

export const hostCoverage = z.object({
  total: z.int().describe('Names and addresses, and the ranges and cloud accounts that are roots.'),
  checked: z.int().describe('Those that were checked in full.'),
  partlyChecked: z.int(),
  gaps: z
    .array(z.object({ cause: gapCause, count: z.int(), examples: z.array(host) }))
    .describe('All that were not checked in full, by cause.'),
});
export type HostCoverage = z.output<typeof hostCoverage>;

/** Whether the absence of issues says nothing, because there are hosts and no scan got to any of them. */
export const isNothingChecked = ({ total, checked, partlyChecked }: Omit<HostCoverage, 'gaps'>): boolean =>
  total > 0 && checked + partlyChecked === 0;

/** The gaps in one sentence, which is empty when there are none. */
export function describeGaps({ total, checked, gaps }: HostCoverage): string {
  if (gaps.length === 0) return '';
  const causes = gaps.map(
    ({ cause, count }) => `${GAP_CAUSES[cause].label.toLowerCase()}: ${count.toLocaleString('en')}`,
  );
  return `Not checked in full: ${(total - checked).toLocaleString('en')} of ${plural(total, 'host')} (${causes.join(', ')}).`;
}

export const coverageSummary = z.object({
  hosts: hostCoverage,
  sources: z
    .object({ off: z.array(z.string()), failed: z.array(z.string()) })
    .describe('The data sources that were off or had no key, and those that failed. Names may be missing for them.'),
  total: z.int().describe('Probes on assets, which `counts` divides by state.'),
  counts: z.record(coverageState, z.int()),
  checkedAt: timestamp.nullable().describe('The latest check.'),
});
export type CoverageSummary = z.input<typeof coverageSummary>;
