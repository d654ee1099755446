import { DIRECTIONS, threatName } from '@foreshore/shared/traffic';
import { ArrowDownLeft, ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { formatCount } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import type { Column } from '../../ui/table/index.ts';
import { Mono, Muted, RelativeTime, Truncated, Unknown } from '../../ui/text.tsx';

export type Traffic = Output<'traffic', 'list'>['data'][number];

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

export function formatBytes(count: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(count, 1)) / 3));
  return `${(count / 1000 ** power).toLocaleString('en', { maximumFractionDigits: 1 })} ${BYTE_UNITS[power]}`;
}

export function End({ address, port }: { address: string; port: number | null }): ReactNode {
  const host = port !== null && address.includes(':') ? `[${address}]` : address;
  return (
    <Mono title={port === null ? host : `${host}:${port}`}>
      {host}
      {port !== null && <Muted>:{port}</Muted>}
    </Mono>
  );
}

function Threat({ threatType, malwareData }: Traffic): ReactNode {
  if (!threatType) return <Unknown />;
  const source = malwareData?.sources.join(', ');
  return (
    <Row as="span" title={`${threatName(threatType)}, according to ${source}`}>
      <Badge tone="bad">{malwareData?.malwarePrintable ?? threatName(threatType)}</Badge>
      <Truncated sx={{ color: 'text.secondary' }}>{source}</Truncated>
    </Row>
  );
}

function Direction({ direction }: Traffic): ReactNode {
  const Icon = direction === 'inbound' ? ArrowDownLeft : ArrowUpRight;
  return (
    <Row as="span" sx={{ gap: 0.5 }}>
      <Icon style={{ width: 14, height: 14, opacity: 0.6 }} />
      {DIRECTIONS[direction]}
    </Row>
  );
}

/** In a drawer there is room for fewer. */
export const trafficColumns = (isNarrow: boolean): Column<Traffic>[] => [
  { header: 'Source', sort: 'srcIp', cell: (row) => <End address={row.srcIp} port={row.srcPort} /> },
  { header: 'Destination', sort: 'dstIp', cell: (row) => <End address={row.dstIp} port={row.dstPort} /> },
  { header: 'Direction', width: 112, isOptional: isNarrow, cell: Direction },
  { header: 'Protocol', width: 84, cell: ({ protocol }) => protocol.toUpperCase() },
  { header: 'Threat', width: isNarrow ? 200 : 250, cell: Threat },
  { header: 'Hits', sort: '-totalHits', width: 84, align: 'right', cell: ({ totalHits }) => formatCount(totalHits) },
  {
    header: 'Volume',
    sort: '-totalBytes',
    width: 96,
    align: 'right',
    isOptional: isNarrow,
    cell: ({ totalBytes }) => (totalBytes > 0 ? formatBytes(totalBytes) : <Unknown />),
  },
  {
    header: 'First seen',
    sort: '-firstSeen',
    width: 116,
    isOptional: true,
    cell: ({ firstSeen }) => <RelativeTime value={firstSeen * 1000} />,
  },
  {
    header: 'Last seen',
    sort: '-lastSeen',
    width: 116,
    cell: ({ lastSeen }) => <RelativeTime value={lastSeen * 1000} />,
  },
];
