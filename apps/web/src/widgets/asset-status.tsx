import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Asset } from '../api/types.ts';
import { Badge } from '../ui/chips.tsx';
import { SeverityCounts } from '../ui/severity-counts.tsx';
import { Muted } from '../ui/text.tsx';

const VERIFICATION_BADGES = {
  pending: <Badge tone="warning">Not verified</Badge>,
  running: <Badge tone="accent">Verifying</Badge>,
  verified: (
    <Badge tone="good" icon={Check}>
      Verified
    </Badge>
  ),
  failed: <Badge tone="bad">Verification failed</Badge>,
  error: <Badge tone="bad">Could not verify</Badge>,
};

export const VerificationBadge = ({ asset }: { asset: Asset }): ReactNode =>
  asset.rootVerificationStatus && VERIFICATION_BADGES[asset.rootVerificationStatus];

/** The open issues of an asset, or why there are none to count. */
export function AssetHealth({ asset }: { asset: Asset }): ReactNode {
  if (asset.directVulnerabilitiesCount > 0) return <SeverityCounts counts={asset.vulnerabilityStats} />;
  if (!asset.isScannable) return <Muted>Not scannable</Muted>;
  return asset.lastScannedAt ? <Muted>No issues</Muted> : <Badge>Not scanned yet</Badge>;
}
