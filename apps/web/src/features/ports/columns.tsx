import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { Row } from '../../ui/layout.tsx';
import type { Column } from '../../ui/table/index.ts';
import { Muted, Truncated, Unknown } from '../../ui/text.tsx';
import { DISCOVERED, joined, LAST_SEEN, ROOT_ASSET } from '../../widgets/asset-columns.tsx';
import { AssetName } from '../../widgets/asset-name.tsx';
import { AssetHealth } from '../../widgets/asset-status.tsx';

function Service({ asset }: { asset: Asset }): ReactNode {
  const port = asset.metadata?.port;
  if (!port) return <Unknown />;
  return (
    <Row as="span">
      <Truncated>{port.application ?? port.service ?? <Muted>Not identified</Muted>}</Truncated>
      {port.protocol === 'udp' && <Badge>UDP</Badge>}
      {port.isTls && <Badge>TLS</Badge>}
      {port.hasStartTls && <Badge>STARTTLS</Badge>}
    </Row>
  );
}

/** `isNarrow` is for the drawer. */
export const portColumns = (isNarrow: boolean): (Column<Asset> | false)[] => [
  {
    header: 'Port',
    sort: 'value',
    cell: (asset) => (
      <AssetName asset={asset}>
        {!asset.isExposed && <Badge hint="It no longer answers">Closed</Badge>}
        {asset.isExposed && !asset.isActive && <Badge hint="Not seen for 7 days">Inactive</Badge>}
      </AssetName>
    ),
  },
  { header: 'Service', width: 150, cell: (asset) => <Service asset={asset} /> },
  {
    header: 'Software',
    width: isNarrow ? 160 : 190,
    cell: ({ metadata }) => joined([metadata?.port?.product, metadata?.port?.version]),
  },
  { header: 'OS', width: 120, isOptional: true, cell: ({ metadata }) => joined([metadata?.port?.os]) },
  { header: 'Device type', width: 120, isOptional: true, cell: ({ metadata }) => joined([metadata?.port?.deviceType]) },
  {
    header: 'Open issues',
    sort: '-directVulnerabilitiesCount',
    width: 190,
    cell: (asset) => <AssetHealth asset={asset} />,
  },
  !isNarrow && ROOT_ASSET,
  { ...DISCOVERED, isOptional: isNarrow },
  LAST_SEEN,
];
