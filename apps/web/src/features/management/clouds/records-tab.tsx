import { useQuery } from '@tanstack/react-query';
import { Cloud } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { downloadCsv } from '../../../api/download.ts';
import type { Asset, Output } from '../../../api/types.ts';
import { Badge } from '../../../ui/chips.tsx';
import { SearchFilter, ToggleFilter } from '../../../ui/filters/index.ts';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Mono, Muted } from '../../../ui/text.tsx';
import { useViewParams } from '../../../ui/view-params.tsx';

type CloudRecord = Output<'clouds', 'records'>['data'][number];

function ProxyState({ record: { isProxied, zoneStatus, origins } }: { record: CloudRecord }): ReactNode {
  if (zoneStatus !== 'active')
    return (
      <Badge tone="warning" hint="Cloudflare proxies only the names of an active zone">
        Zone {zoneStatus}
      </Badge>
    );
  if (!isProxied) return <Muted>DNS only</Muted>;
  const hint = origins.length > 0 ? `Origin: ${origins.join(', ')}` : 'It has no origin that may be checked';
  return (
    <Badge tone="accent" hint={hint}>
      Proxied
    </Badge>
  );
}

const COLUMNS: Column<CloudRecord>[] = [
  { header: 'Name', sort: 'name', cell: ({ name }) => <Mono title={name}>{name}</Mono> },
  { header: 'Type', sort: 'type', width: 84, cell: ({ type }) => <Badge>{type}</Badge> },
  { header: 'Content', cell: ({ content }) => <Mono title={content}>{content}</Mono> },
  { header: 'Proxy', width: 130, cell: (record) => <ProxyState record={record} /> },
  { header: 'Zone', sort: 'zone', width: 180, isOptional: true, cell: ({ zone }) => <Mono title={zone}>{zone}</Mono> },
];

export default function RecordsTab({ asset: { id } }: { asset: Asset }): ReactNode {
  const params = useViewParams();
  const paging = usePaging({ orderBy: 'name', columns: COLUMNS });
  const filter = { valueIncludes: params.text('valueIncludes'), isProxied: params.flag('isProxied') };
  return (
    <DataTable
      label="Records"
      columns={COLUMNS}
      query={useQuery(trpc.clouds.records.queryOptions({ id, ...filter, ...paging }, LIST))}
      paging={paging}
      filters={
        <>
          <SearchFilter name="valueIncludes" label="Search records" />
          <ToggleFilter name="isProxied" label="Proxied" />
        </>
      }
      onExport={() => downloadCsv(`/cloud-accounts/${id}/records`, { ...filter, orderBy: paging.orderBy })}
      empty={
        <EmptyState icon={Cloud} title="No records have been read.">
          The Account tab shows how the last sync went.
        </EmptyState>
      }
    />
  );
}
