import { seconds } from '@foreshore/shared/time';
import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Download, FileText, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { Badge } from '../../ui/chips.tsx';
import { DrawerLink, useDrawer } from '../../ui/drawer/index.ts';
import { IconAction } from '../../ui/icon-action.tsx';
import { Page } from '../../ui/page.tsx';
import { shortcut } from '../../ui/shortcut.ts';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { RelativeTime, Unknown } from '../../ui/text.tsx';
import { downloadPdf, type Report } from './generate.ts';

function statusOf({ status: { running, completed, errors }, drafts }: Report): ReactNode {
  if (running) return <Badge tone="low">Running</Badge>;
  if (errors.length > 0)
    return (
      <Badge tone="bad" hint={errors.join(' ')}>
        Errors
      </Badge>
    );
  if (drafts > 0) return <Badge tone="medium">To release</Badge>;
  return completed ? <Badge tone="good">Completed</Badge> : <Badge>Draft</Badge>;
}

const COLUMNS: Column<Report>[] = [
  {
    header: 'Name',
    cell: ({ id, name }) => (
      <DrawerLink kind="report" id={id}>
        {name}
      </DrawerLink>
    ),
  },
  { header: 'Type', width: 170, cell: ({ type }) => type.name },
  { header: 'Status', width: 120, cell: statusOf },
  { header: 'Mailed', width: 120, cell: ({ schedule }) => (schedule ? `Every ${schedule.every}` : <Unknown />) },
  { header: 'Generated at', width: 140, cell: ({ scanned }) => <RelativeTime value={scanned} /> },
  { header: 'Updated at', width: 140, cell: ({ updated }) => <RelativeTime value={updated} /> },
];

export default function ReportsPage(): ReactNode {
  const drawer = useDrawer();
  const paging = usePaging();
  const query = useQuery(
    trpc.reports.list.queryOptions(paging, {
      ...LIST,
      refetchInterval: ({ state }) => seconds(state.data?.data.some(({ status }) => status.running) ? 1 : 120),
    }),
  );
  const create = useCan()('add', 'Report') && (
    <Button variant="contained" startIcon={<Plus />} {...shortcut('n')} onClick={() => drawer.open('report', 'new')}>
      Create report
    </Button>
  );
  return (
    <Page title="Reports" actions={create}>
      <DataTable
        label="Reports"
        columns={COLUMNS}
        query={query}
        paging={paging}
        onOpen={({ id }) => drawer.open('report', id)}
        rowActions={(report) =>
          report.scanned && (
            <IconAction label={`Download ${report.name}`} icon={Download} onClick={() => downloadPdf(report)} />
          )
        }
        empty={
          <EmptyState icon={FileText} title="No reports yet">
            A report is a PDF to hand on, made now or mailed every week, month or quarter.
          </EmptyState>
        }
      />
    </Page>
  );
}
