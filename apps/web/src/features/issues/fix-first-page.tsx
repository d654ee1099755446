import { someNames } from '@foreshore/shared/hostnames';
import { Box, Link } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { KevChip, SeverityChip } from '../../ui/chips.tsx';
import { Row } from '../../ui/layout.tsx';
import { Link as RouterLink } from '../../ui/link.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted, Truncated } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { NothingFound } from '../../widgets/nothing-found.tsx';
import { IssueFilters, useIssueFilter } from './filters.tsx';
import { type FixAction, FixActionModal } from './fix-action.tsx';
import { IssuesPage } from './issues-page.tsx';
import { listLink } from './lists.ts';

function Effect({ action }: { action: FixAction }): ReactNode {
  return (
    <Link component={RouterLink} to={listLink('open', useViewParams().filters, { actionID: action.id })}>
      {action.effect}
    </Link>
  );
}

const COLUMNS: Column<FixAction>[] = [
  { header: '#', width: 48, align: 'right', cell: ({ rank }) => <Muted>{rank}</Muted> },
  {
    header: 'Action',
    cell: ({ title, reasons, kevCount, assetsCount, hostnames }) => (
      <Box sx={{ display: 'grid', py: 0.75, lineHeight: 1.45 }}>
        <Row>
          <Truncated title={title} sx={{ fontWeight: 500 }}>
            {title}
          </Truncated>
          {kevCount > 0 && <KevChip />}
        </Row>
        <Truncated title={reasons.join('\n')} sx={{ fontSize: 12, color: 'text.secondary' }}>
          {[assetsCount > 1 && someNames(hostnames), ...reasons].filter(Boolean).join(' · ')}
        </Truncated>
      </Box>
    ),
  },
  { header: 'Effect', width: 290, cell: (action) => <Effect action={action} /> },
  { header: 'Severity', width: 108, cell: ({ severity }) => <SeverityChip {...severity} /> },
  { header: 'Priority', width: 76, align: 'right', cell: ({ priority }) => priority },
];

export default function FixFirstPage(): ReactNode {
  const filter = useIssueFilter();
  const paging = usePaging();
  const query = useQuery(trpc.fixFirst.list.queryOptions({ ...filter, ...paging }, LIST));
  const params = useViewParams();
  const opened = query.data?.data.find(({ id }) => id === params.text('modal'));
  return (
    <IssuesPage>
      <DataTable
        label="Fix first"
        columns={COLUMNS}
        query={query}
        paging={paging}
        filters={<IssueFilters />}
        onOpen={({ id }) => params.set({ modal: id })}
        onExport={() => downloadCsv('/fix-first', filter)}
        empty={<NothingFound title="Nothing to fix" />}
      />
      {opened && <FixActionModal action={opened} onClose={() => params.set({ modal: null })} />}
    </IssuesPage>
  );
}
