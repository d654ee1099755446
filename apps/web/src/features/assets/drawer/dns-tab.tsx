import type { ReactNode } from 'react';
import type { Asset } from '../../../api/types.ts';
import { Badge } from '../../../ui/chips.tsx';
import { type Column, DataTable } from '../../../ui/table/index.ts';
import { Mono, RelativeTime } from '../../../ui/text.tsx';
import { NothingYet } from '../../../widgets/nothing-yet.tsx';

type DnsRecord = NonNullable<NonNullable<Asset['metadata']>['dns']>[number];

const WRAPPED = { display: 'block', py: 1, whiteSpace: 'normal', overflowWrap: 'anywhere' };

const COLUMNS: Column<DnsRecord>[] = [
  { header: 'Name', width: 220, cell: ({ name }) => <Mono title={name}>{name}</Mono> },
  { header: 'Type', width: 80, cell: ({ type }) => <Badge>{type}</Badge> },
  { header: 'Content', cell: ({ content }) => <Mono sx={WRAPPED}>{content}</Mono> },
  { header: 'TTL', width: 80, align: 'right', cell: ({ ttl }) => ttl },
  { header: 'Last seen', width: 124, cell: ({ lastSeenAt }) => <RelativeTime value={lastSeenAt} /> },
];

export default function DnsTab({ asset }: { asset: Asset }): ReactNode {
  return (
    <DataTable
      label="DNS records"
      columns={COLUMNS}
      rows={asset.metadata?.dns ?? []}
      empty={<NothingYet asset={asset} title="No DNS records were found." />}
    />
  );
}
