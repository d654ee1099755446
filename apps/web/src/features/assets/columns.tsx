import type { AssetType } from '@foreshore/shared/graph';
import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { capitalised, formatDate } from '../../ui/format.ts';
import type { Column } from '../../ui/table/index.ts';
import { Mono, Unknown } from '../../ui/text.tsx';
import { DISCOVERED, joined, LAST_SCANNED, LAST_SEEN, ROOT_ASSET } from '../../widgets/asset-columns.tsx';
import { AssetName } from '../../widgets/asset-name.tsx';
import { AssetHealth, LeftOutBadges } from '../../widgets/asset-status.tsx';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { methodName } from '../../widgets/discovery-methods.ts';
import { hasScanMode } from '../../widgets/scan-mode.tsx';
import { CertificateStatus, commonName } from './certificates.tsx';

export const methodsOf = ({ discoveryMethods }: Asset): string => discoveryMethods.map(methodName).join(', ');

const orUnknown = (text: string | null | undefined): ReactNode => joined([text]);

function Name({ asset }: { asset: Asset }): ReactNode {
  const tags = asset.tags.filter(({ isSystem }) => !isSystem).map(({ name }) => name);
  return (
    <AssetName asset={asset}>
      <LeftOutBadges asset={asset} />
      {asset.isRoot && <Badge tone="accent">Root</Badge>}
      {asset.isBeyondLimit && <Badge hint="The plan has no room for it">Not scanned</Badge>}
      {!asset.isActive && <Badge hint="Not seen for 7 days">Inactive</Badge>}
      {tags.length > 0 && (
        <Badge hint={tags.join(', ')}>
          {tags[0]}
          {tags.length > 1 && ` +${tags.length - 1}`}
        </Badge>
      )}
    </AssetName>
  );
}

const ADDRESS: Column<Asset>[] = [
  {
    header: 'Network',
    width: 150,
    cell: ({ metadata }) => orUnknown(metadata?.traffic?.provider ?? metadata?.geoip?.asName),
  },
  {
    header: 'Location',
    width: 130,
    cell: ({ metadata }) => joined([metadata?.geoip?.city, metadata?.geoip?.country], ', '),
  },
];

const OF_TYPE: Partial<Record<AssetType, Column<Asset>[]>> = {
  domain: [
    {
      header: 'Points to',
      width: 150,
      cell({ metadata }) {
        const target = ['CNAME', 'A', 'AAAA'].flatMap(
          (wanted) => metadata?.dns?.filter(({ type }) => type === wanted) ?? [],
        )[0];
        return target ? <Mono title={target.content}>{target.content}</Mono> : <Unknown />;
      },
    },
  ],
  ipv4: ADDRESS,
  ipv6: ADDRESS,
  port: [
    {
      header: 'Service',
      width: 220,
      cell: ({ metadata }) =>
        joined([metadata?.port?.product ?? metadata?.port?.service, metadata?.port?.version], ' '),
    },
  ],
  ssl: [
    {
      header: 'Issuer',
      width: 190,
      cell: ({ metadata }) => orUnknown(metadata?.sslCertificate && commonName(metadata.sslCertificate.issuer)),
    },
    { header: 'Status', width: 120, cell: (asset) => <CertificateStatus asset={asset} /> },
    {
      header: 'Valid until',
      sort: 'notValidAfter',
      width: 120,
      cell: ({ metadata }) => orUnknown(metadata?.sslCertificate && formatDate(metadata.sslCertificate.notValidAfter)),
    },
  ],
  email: [{ header: 'Found on', width: 340, cell: ({ foundOnPages }) => joined(foundOnPages, ', ') }],
};

const TYPE: Column<Asset> = { header: 'Type', sort: 'type', width: 120, cell: ({ type }) => ASSET_KINDS[type].label };

/** `isNarrow` is for the drawer. */
export function columnsFor(type: AssetType | undefined, isNarrow: boolean, isDemo = false): (Column<Asset> | false)[] {
  const isScanned = type !== 'ssl' && type !== 'email' && type !== 'organization';
  return [
    { header: 'Asset', sort: 'value', cell: (asset) => <Name asset={asset} /> },
    ...(type ? (OF_TYPE[type] ?? []) : [TYPE]),
    isScanned && {
      header: 'Open issues',
      sort: '-issuesCount',
      width: 230,
      cell: (asset) => <AssetHealth asset={asset} />,
    },
    !isNarrow && ROOT_ASSET,
    isScanned &&
      !isNarrow &&
      !isDemo && {
        header: 'Scan mode',
        sort: 'scanMode',
        width: 108,
        cell: (asset) => (hasScanMode(asset) ? capitalised(asset.scanMode) : <Unknown />),
      },
    { header: 'Found by', width: 200, isOptional: true, cell: (asset) => orUnknown(methodsOf(asset)) },
    DISCOVERED,
    LAST_SEEN,
    isScanned && LAST_SCANNED,
  ];
}
