import { Button, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { type Feed, useFeeds } from '../../api/feeds.ts';
import { useCan } from '../../api/session.ts';
import { Badge } from '../../ui/chips.tsx';
import { IconAction } from '../../ui/icon-action.tsx';
import { Page } from '../../ui/page.tsx';
import { type Column, DataTable } from '../../ui/table/index.ts';
import { ExternalLink, Mono, Muted, RelativeTime } from '../../ui/text.tsx';

const STATES = {
  syncing: <Badge tone="accent">Syncing</Badge>,
  ok: <Badge>Current</Badge>,
  failed: <Badge tone="bad">Failed</Badge>,
  off: <Muted>Off</Muted>,
};

const COLUMNS: Column<Feed>[] = [
  { header: 'Feed', width: 300, cell: ({ title, website }) => <ExternalLink href={website}>{title}</ExternalLink> },
  { header: 'Name', width: 190, cell: ({ name }) => <Mono>{name}</Mono> },
  { header: 'State', width: 96, cell: ({ state }) => STATES[state] },
  {
    header: 'Data from',
    width: 130,
    cell: ({ updatedAt }) => (updatedAt ? <RelativeTime value={updatedAt} /> : <Muted>No data</Muted>),
  },
  { header: 'Last try', width: 130, isOptional: true, cell: ({ triedAt }) => <RelativeTime value={triedAt} /> },
  {
    header: 'Problem',
    cell: ({ state, problem }) => state === 'failed' && <span title={problem ?? ''}>{problem}</span>,
  },
];

export default function FeedsPage(): ReactNode {
  const query = useFeeds();
  const maySync = useCan()('update', 'Instance');
  const sync = useMutation(trpc.feeds.sync.mutationOptions({ meta: { failure: 'Failed to start the sync' } }));
  const credits = new Set(query.data?.data.flatMap(({ credit }) => credit ?? []));

  const syncAll = (
    <Button startIcon={<RefreshCw />} onClick={() => sync.mutate({})}>
      Sync all now
    </Button>
  );
  const syncOne = ({ name, state }: Feed): ReactNode =>
    state !== 'off' && <IconAction label={`Sync ${name} now`} icon={RefreshCw} onClick={() => sync.mutate({ name })} />;

  return (
    <Page
      title="Feeds"
      description="Reference data that scans are judged by. A feed that fails keeps its old data."
      actions={maySync && syncAll}
    >
      <DataTable
        label="Feeds"
        columns={COLUMNS}
        query={query}
        rowId={({ name }) => name}
        rowActions={maySync ? syncOne : undefined}
      />
      <Typography variant="body2" color="textSecondary">
        {[...credits].join(' ')}
      </Typography>
    </Page>
  );
}
