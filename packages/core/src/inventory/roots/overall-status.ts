import type { TenantDb } from '@foreshore/db';
import type { OverallState, OverallStatus } from '@foreshore/shared/schemas/progress';
import { plural } from '@foreshore/shared/text';
import { type RootFacts, rootFacts, statusOf } from './progress.ts';
import { getGlobalScanConfig } from './scan-mode.ts';

const isVerified = (root: RootFacts): boolean => root.verificationStatus === 'verified';
const isOn = (root: RootFacts): boolean => root.access !== 'none';
const lacksPlan = (root: RootFacts): boolean => root.isPlanExpired || root.isBeyondLimit;
const hasFailed = (root: RootFacts): boolean => ['failed', 'error'].includes(root.verificationStatus);
const isMostlyUnchecked = ({ total, unchecked }: RootFacts): boolean => (unchecked ?? 0) * 2 > (total ?? 0);

interface Remark {
  text: string;
  holds: (root: RootFacts) => boolean;
  /** It is a fault, and not a matter of choice or time. */
  isFault?: boolean;
}

const REMARKS: Remark[] = [
  { text: 'with a missing proof of ownership', isFault: true, holds: (root) => root.graceEndsAt !== null },
  {
    text: 'whose cloud account cannot be read',
    isFault: true,
    holds: (root) => isOn(root) && root.cloudProblem !== null,
  },
  { text: 'waiting for an agent', isFault: true, holds: (root) => isOn(root) && root.waitsFor !== null },
  { text: 'where most checks failed', isFault: true, holds: (root) => isOn(root) && isMostlyUnchecked(root) },
  {
    text: 'where nothing was found in seven days',
    isFault: true,
    holds: (root) => root.type !== 'organization' && statusOf(root) === 'no_assets_found',
  },
  { text: 'not verified', holds: (root) => !isVerified(root) },
  { text: 'waiting for a plan', holds: (root) => isVerified(root) && lacksPlan(root) },
  { text: 'stopped because the contract has ended', holds: (root) => root.isContractEnded },
  {
    text: 'with scanning turned off',
    holds: (root) => isVerified(root) && !isOn(root) && !lacksPlan(root) && !root.isContractEnded,
  },
  { text: 'limited to web checks until your account is approved', holds: (root) => root.access === 'web' },
];

function stateOf(roots: RootFacts[], remarks: Remark[], isScannerOff: boolean): OverallState {
  if (roots.length === 0) return 'no_root_assets';
  if (!roots.some(isVerified)) return 'verification_required';
  if (!roots.some(isOn)) return isScannerOff ? 'scanner_disabled' : 'scanning_disabled';
  if (remarks.some(({ isFault }) => isFault)) return 'scanning_issues';
  if (!roots.some(({ scanStartedAt }) => scanStartedAt)) return 'unknown';
  if (remarks.length > 0) return 'scanning_with_notes';
  return roots.every(({ access }) => access === 'passive') ? 'passive_scanning' : 'active_scanning';
}

function assetsFoundOf(roots: RootFacts[]): OverallStatus['assetsFound'] {
  if (roots.some(({ assetsFoundAt }) => assetsFoundAt)) return 'HAS_ASSETS_FOUND';
  if (roots.length === 0 || roots.some(isVerified)) return 'NO_ASSETS_FOUND';
  return roots.some(hasFailed) ? 'ROOT_ASSET_VERIFICATION_FAILED' : 'ROOT_ASSET_VERIFICATION_REQUIRED';
}

export async function getOverallStatus(db: TenantDb): Promise<OverallStatus> {
  const roots = (await rootFacts(db)).filter(({ isDeleting }) => !isDeleting);
  const remarks = REMARKS.filter(({ holds }) => roots.some(holds));
  const { scanMode } = await getGlobalScanConfig(db);
  return {
    state: stateOf(roots, remarks, scanMode === 'disabled'),
    assetsFound: assetsFoundOf(roots),
    notes: remarks.map(({ text, holds }) => `${plural(roots.filter(holds).length, 'root asset')} ${text}`),
  };
}
