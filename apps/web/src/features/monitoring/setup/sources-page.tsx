import { plural } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { FileText, Plus, Router } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import type { Output } from '../../../api/types.ts';
import { formatCount } from '../../../ui/format.ts';
import { Row } from '../../../ui/layout.tsx';
import { RemoveAction } from '../../../ui/remove-action.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Mono, Muted, RelativeTime, Truncated, Unknown } from '../../../ui/text.tsx';
import { type Monitoring, MonitoringPage } from '../monitoring-page.tsx';
import { ExporterModal } from './exporter-modal.tsx';

type Source = Output<'traffic', 'addExporter'>;

function Name({ name, exporterAddress }: Source): ReactNode {
  const Icon = exporterAddress ? Router : FileText;
  return (
    <Row as="span">
      <Icon aria-label={exporterAddress ? 'Exporter' : 'File'} style={{ width: 14, height: 14, opacity: 0.6 }} />
      <Truncated title={name}>{name}</Truncated>
      {exporterAddress !== name && <Mono sx={{ color: 'text.secondary' }}>{exporterAddress}</Mono>}
    </Row>
  );
}

const Rejected = ({ rejected, problem, exporterAddress }: Source): ReactNode =>
  rejected === 0 ? (
    <Unknown />
  ) : (
    <span title={problem ?? undefined}>
      {plural(rejected, exporterAddress ? 'packet' : 'line')}. <Muted>{problem}</Muted>
    </span>
  );

const COLUMNS: Column<Source>[] = [
  { header: 'Source', cell: Name },
  { header: 'Format', width: 150, cell: ({ format }) => format ?? <Unknown /> },
  { header: 'Flows', width: 110, align: 'right', cell: ({ flows }) => formatCount(flows) },
  { header: 'Yours', width: 110, align: 'right', cell: ({ kept }) => formatCount(kept) },
  {
    header: 'Dropped',
    width: 110,
    align: 'right',
    cell: ({ dropped }) => (dropped > 0 ? formatCount(dropped) : <Unknown />),
  },
  { header: 'Not read', cell: Rejected },
  {
    header: 'Received',
    width: 120,
    cell: ({ receivedAt }) => (receivedAt ? <RelativeTime value={receivedAt} /> : <Muted>Nothing yet</Muted>),
  },
];

function Remove({ source: { id, name, exporterAddress } }: { source: Source }): ReactNode {
  const call = exporterAddress ? trpc.traffic.removeExporter : trpc.traffic.removeImport;
  const remove = useMutation(call.mutationOptions({ meta: { success: 'Source removed' } }));
  if (!useCan()('delete', exporterAddress ? 'Instance' : 'Traffic')) return null;
  return (
    <RemoveAction name={name} consequence="Its traffic is deleted with it." onRemove={() => remove.mutate({ id })} />
  );
}

function Sources({ monitoring: { collectorPort, retentionDays } }: { monitoring: Monitoring }): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const paging = usePaging();
  const { page, size } = paging;
  const collector = collectorPort ? `The collector is on UDP port ${collectorPort}` : 'The collector is off';
  return (
    <>
      <DataTable
        label="Sources of traffic"
        columns={COLUMNS}
        query={useQuery(trpc.traffic.sources.queryOptions({ page, size }, { ...LIST, refetchInterval: seconds(5) }))}
        paging={paging}
        actions={
          <>
            <Muted>
              {collector}. Traffic is kept for {plural(retentionDays, 'day')}.
            </Muted>
            {useCan()('add', 'Instance') && (
              <Button size="small" startIcon={<Plus />} onClick={() => setAdding(true)}>
                Add exporter
              </Button>
            )}
          </>
        }
        rowActions={(source) => <Remove source={source} />}
        empty={
          <EmptyState icon={Router} title="No traffic has a way in yet">
            Upload a log, or have the operator add a router or firewall that exports NetFlow or IPFIX.
          </EmptyState>
        }
      />
      {isAdding && <ExporterModal port={collectorPort} onClose={() => setAdding(false)} />}
    </>
  );
}

export default function SourcesPage(): ReactNode {
  return (
    <MonitoringPage description="The exporters and logs that your traffic comes from.">
      {(monitoring) => <Sources monitoring={monitoring} />}
    </MonitoringPage>
  );
}
