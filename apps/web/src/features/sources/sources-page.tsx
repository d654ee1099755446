import { DISCOVERY_METHODS } from '@foreshore/shared/graph';
import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { formatCount } from '../../ui/format.ts';
import { Card, Row } from '../../ui/layout.tsx';
import { type Column, DataTable } from '../../ui/table/index.ts';
import { ExternalLink, Muted, RelativeTime, Unknown } from '../../ui/text.tsx';
import { ManagementPage } from '../management/management-page.tsx';
import { SourceModal } from './source-modal.tsx';
import { type Source, SourceState } from './source-state.tsx';

type Method = Output<'sources', 'methods'>['data'][number];

function Methods({ source }: { source: Source }): ReactNode {
  const names = source.methods.map((method) => DISCOVERY_METHODS[method]).join(', ');
  return <span title={names}>{names}</span>;
}

const COLUMNS: Column<Source>[] = [
  { header: 'Source', width: 160, cell: ({ name, website }) => <ExternalLink href={website}>{name}</ExternalLink> },
  { header: 'Used for', width: 210, cell: (source) => <Methods source={source} /> },
  { header: 'State', cell: (source) => <SourceState source={source} /> },
  { header: 'Last run', width: 110, cell: ({ lastRunAt }) => <RelativeTime value={lastRunAt} /> },
  {
    header: 'Yield',
    width: 60,
    align: 'right',
    cell: ({ lastYield }) => (lastYield === null ? <Unknown /> : formatCount(lastYield)),
  },
  {
    header: 'Requests this month',
    width: 150,
    align: 'right',
    cell: ({ monthlyRequests, monthlyShare }) => (
      <>
        {formatCount(monthlyRequests)}
        {monthlyShare !== null && <Muted> of {formatCount(monthlyShare)}</Muted>}
      </>
    ),
  },
];

const METHOD_COLUMNS: Column<Method>[] = [
  { header: 'Method', width: 280, cell: ({ name }) => name },
  {
    header: 'Sources that are on',
    cell: ({ sources, withoutSources }) =>
      sources.join(', ') || (
        <Row>
          <Badge tone="medium">No source</Badge>
          <Muted>{withoutSources ?? 'It finds nothing until a source is on.'}</Muted>
        </Row>
      ),
  },
];

export default function SourcesPage(): ReactNode {
  const can = useCan();
  const [edited, setEdited] = useState<Source>();
  const sources = useQuery(trpc.sources.list.queryOptions({ size: 100 }, LIST));
  const methods = useQuery(trpc.sources.methods.queryOptions({}, LIST));
  const configure: Column<Source> = {
    header: 'Settings',
    width: 110,
    cell: (source) => (
      <Button size="small" aria-label={`Configure ${source.name}`} onClick={() => setEdited(source)}>
        Configure
      </Button>
    ),
  };

  return (
    <ManagementPage>
      <DataTable label="Sources" columns={[...COLUMNS, can('update', 'Instance') && configure]} query={sources} />
      <Card title="Methods" description="Keys and budgets are set by an operator of this installation." isFlush>
        <DataTable label="Methods" columns={METHOD_COLUMNS} query={methods} isBare />
      </Card>
      {edited && <SourceModal source={edited} onClose={() => setEdited(undefined)} />}
    </ManagementPage>
  );
}
