import type { Asset } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { capitalised } from '../../ui/format.ts';
import type { Column } from '../../ui/table/index.ts';
import { Mono, RelativeTime, Unknown } from '../../ui/text.tsx';
import { AssetName } from '../../widgets/asset-name.tsx';
import { AssetHealth } from '../../widgets/asset-status.tsx';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { hasScanMode } from '../../widgets/scan-mode.tsx';

export const COLUMNS = {
  value: {
    header: 'Asset',
    sort: 'value',
    cell: (asset) => (
      <AssetName asset={asset}>
        {asset.isRoot && <Badge tone="accent">Root</Badge>}
        {!asset.isActive && <Badge hint="Not seen for 7 days">Inactive</Badge>}
      </AssetName>
    ),
  },
  type: { header: 'Type', sort: 'type', width: 120, cell: ({ type }) => ASSET_KINDS[type].label },
  issues: { header: 'Open issues', width: 190, cell: (asset) => <AssetHealth asset={asset} /> },
  root: {
    header: 'Root asset',
    width: 160,
    cell: ({ rootAsset }) => (rootAsset ? <Mono>{rootAsset.value}</Mono> : <Unknown />),
  },
  scanMode: {
    header: 'Scan mode',
    width: 96,
    cell: (asset) => (hasScanMode(asset) ? capitalised(asset.scanMode) : <Unknown />),
  },
  found: {
    header: 'Discovered',
    sort: '-createdAt',
    width: 124,
    cell: ({ createdAt }) => <RelativeTime value={createdAt} />,
  },
  seen: {
    header: 'Last seen',
    sort: '-lastSeenAt',
    width: 124,
    isOptional: true,
    cell: ({ lastSeenAt }) => <RelativeTime value={lastSeenAt} />,
  },
  scanned: {
    header: 'Last scanned',
    sort: '-lastScannedAt',
    width: 124,
    isOptional: true,
    cell: ({ lastScannedAt }) => <RelativeTime value={lastScannedAt} />,
  },
} satisfies Record<string, Column<Asset>>;
