import { RATINGS } from '@foreshore/shared/severity';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Asset } from '../api/types.ts';
import { Badge } from '../ui/chips.tsx';
import { formatCount } from '../ui/format.ts';
import { Row } from '../ui/layout.tsx';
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

const isDeclined = ({ tags }: Asset): boolean => tags.some(({ name, isSystem }) => isSystem && name === 'declined');

/** Says that an asset is left out, or is not the tenant's. */
export const LeftOutBadges = ({ asset }: { asset: Asset }): ReactNode => (
  <>
    {asset.isExcluded && <Badge tone="warning">Excluded</Badge>}
    {isDeclined(asset) && (
      <Badge tone="warning" hint="A candidate that you said is not yours">
        Declined
      </Badge>
    )}
  </>
);

/** The open issues of an asset, or why there are none to count. */
export function AssetHealth({ asset }: { asset: Asset }): ReactNode {
  const onPorts = asset.portVulnerabilityStats;
  const worst = RATINGS.find((rating) => onPorts[rating] > 0);
  if (asset.issuesCount > 0) {
    return (
      <Row sx={{ gap: 0.5 }}>
        {asset.directVulnerabilitiesCount > 0 && <SeverityCounts counts={asset.vulnerabilityStats} />}
        {worst && (
          <Badge
            tone={worst}
            hint={`The worst is ${worst}. On ${asset.vulnerablePorts.map(({ value }) => value).join(', ')}`}
          >
            {formatCount(RATINGS.reduce((sum, rating) => sum + onPorts[rating], 0))} on ports
          </Badge>
        )}
      </Row>
    );
  }
  // A range or a cloud account has no issues of its own, and must not pass for clean.
  const underRoot = asset.type === 'cidr' || asset.type === 'cloud' ? asset.rootVulnerabilityStats : null;
  if (underRoot && Object.values(underRoot).some(Boolean)) return <SeverityCounts counts={underRoot} />;
  if (asset.isExcluded) return <Muted>Not scanned</Muted>;
  if (!asset.isScannable) return <Muted>Not scannable</Muted>;
  return asset.lastScannedAt ? <Muted>No issues</Muted> : <Badge>Not scanned yet</Badge>;
}
