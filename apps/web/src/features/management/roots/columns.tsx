import type { ReactNode } from 'react';
import { useCan } from '../../../api/session.ts';
import type { Asset } from '../../../api/types.ts';
import { Badge } from '../../../ui/chips.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Row } from '../../../ui/layout.tsx';
import { SeverityCounts } from '../../../ui/severity-counts.tsx';
import type { Column } from '../../../ui/table/index.ts';
import { Muted, Unknown } from '../../../ui/text.tsx';
import { DISCOVERED, LAST_SCANNED } from '../../../widgets/asset-columns.tsx';
import { AssetName } from '../../../widgets/asset-name.tsx';
import { VerificationBadge } from '../../../widgets/asset-status.tsx';
import { LocationBadge } from '../../../widgets/location.tsx';
import { ScanModeControl } from '../../../widgets/scan-mode.tsx';
import { type Progress, ProgressSummary } from './progress.tsx';
import VerifyButton from './verify-button.tsx';

function Ownership({ root }: { root: Asset }): ReactNode {
  const can = useCan();
  return (
    <Row>
      {root.rootVerification?.graceEndsAt ? (
        <Badge tone="warning">Proof missing</Badge>
      ) : (
        <VerificationBadge asset={root} />
      )}
      {can('update', 'RootAsset') && <VerifyButton asset={root} />}
    </Row>
  );
}

function Issues({ root: { rootVulnerabilityStats: counts, lastScannedAt } }: { root: Asset }): ReactNode {
  if (counts && Object.values(counts).some(Boolean)) return <SeverityCounts counts={counts} />;
  return lastScannedAt ? <Muted>No issues</Muted> : <Unknown />;
}

const count = (root: Asset, value: number | null): ReactNode =>
  value || root.lastScannedAt ? formatCount(value ?? 0) : <Unknown />;

export const rootColumns = (progress: Progress[] = []): Column<Asset>[] => [
  {
    header: 'Root asset',
    sort: 'value',
    cell: (root) => (
      <AssetName asset={root}>{!root.location?.isInside && <LocationBadge location={root.location} />}</AssetName>
    ),
  },
  { header: 'Ownership', width: 204, cell: (root) => <Ownership root={root} /> },
  {
    header: 'Status',
    width: 222,
    cell: ({ id }) => <ProgressSummary progress={progress.find(({ assetId }) => assetId === id)} />,
  },
  { header: 'Assets', width: 70, align: 'right', cell: (root) => count(root, root.descendantsCount) },
  {
    header: 'Subdomains',
    width: 100,
    align: 'right',
    isOptional: true,
    cell: (root) => count(root, root.directAndDerivedSubdomainsCount),
  },
  { header: 'Open issues', width: 190, cell: (root) => <Issues root={root} /> },
  {
    header: 'Scan mode',
    sort: 'scanMode',
    width: 126,
    cell: (root) => (root.locked ? <Unknown /> : <ScanModeControl asset={root} />),
  },
  LAST_SCANNED,
  { ...DISCOVERED, header: 'Added', isOptional: true },
];
