import { someNames } from '@foreshore/shared/hostnames';
import { RATINGS } from '@foreshore/shared/severity';
import { Box } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { downloadCsv } from '../../../api/download.ts';
import { useCan, useSession } from '../../../api/session.ts';
import type { Output } from '../../../api/types.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { SeverityChip } from '../../../ui/chips.tsx';
import { useDrawer } from '../../../ui/drawer/index.ts';
import { SearchFilter, ToggleFilter } from '../../../ui/filters/index.ts';
import { Row } from '../../../ui/layout.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, type Selection, usePaging } from '../../../ui/table/index.ts';
import { Truncated } from '../../../ui/text.tsx';
import { useViewParams } from '../../../ui/view-params.tsx';
import { tellOfMail } from '../../../widgets/mail-outcome.ts';
import { SeverityFilter } from '../../../widgets/severity-filter.tsx';
import { CustomerFilter, PortfolioPage } from '../portfolio-page.tsx';
import { AssignRows, RetestRows, SnoozeRows } from './row-actions.tsx';
import { Assignees, RowBadges, RowDueDate } from './row-parts.tsx';

type QueueRow = Output<'desk', 'queue'>['data'][number];

function Action({ row }: { row: QueueRow }): ReactNode {
  const details = [row.assetsCount > 1 && someNames(row.hostnames), row.effect].filter(Boolean).join(' · ');
  return (
    <Box sx={{ display: 'grid', py: 0.5, lineHeight: 1.4 }}>
      <Row>
        <Truncated title={row.title} sx={{ fontWeight: 500 }}>
          {row.title}
        </Truncated>
        <RowBadges row={row} />
      </Row>
      <Truncated title={details} sx={{ fontSize: 12, color: 'text.secondary' }}>
        {details}
      </Truncated>
    </Box>
  );
}

const COLUMNS: Column<QueueRow>[] = [
  { header: 'Customer', width: 150, cell: ({ tenant }) => <span title={tenant.name}>{tenant.name}</span> },
  { header: 'Action', cell: (row) => <Action row={row} /> },
  { header: 'Severity', width: 108, cell: ({ severity }) => <SeverityChip {...severity} /> },
  { header: 'Assignee', width: 170, cell: (row) => <Assignees row={row} /> },
  { header: 'Due', width: 112, cell: (row) => <RowDueDate row={row} /> },
  { header: 'Priority', width: 76, align: 'right', isOptional: true, cell: ({ priority }) => priority },
];

function DigestMenu(): ReactNode {
  const { data: digest } = useQuery(trpc.desk.digest.queryOptions());
  const set = useMutation(trpc.desk.setDigest.mutationOptions({ meta: { success: 'Your choice has been saved' } }));
  const send = useMutation(
    trpc.desk.sendDigest.mutationOptions({ onSuccess: (outcome) => tellOfMail('Digest', outcome) }),
  );
  if (!useCan()('update', 'Portfolio') || !digest?.isOffered) return null;
  const actions = [
    { label: 'Mail it to me every Monday', isChecked: digest.isOn, onClick: () => set.mutate({ isOn: !digest.isOn }) },
    { label: 'Mail it to me now', onClick: () => send.mutate() },
  ];
  return <ActionMenu label="Weekly digest" actions={actions} />;
}

/** Rows of several customers can go only to the staff or to oneself, so the first row's members say who those are. */
function BulkActions({ selection: { ids, clear } }: { selection: Selection }): ReactNode {
  const me = useSession().id;
  const { data } = useQuery(trpc.desk.row.queryOptions({ id: ids[0] ?? '' }));
  const members = data?.members.filter(({ id, isStaff }) => isStaff || id === me) ?? [];
  return (
    <>
      <AssignRows ids={ids} members={members} onDone={clear} />
      <SnoozeRows ids={ids} isSnoozed={Boolean(data?.row?.snoozedUntil)} onDone={clear} />
      <RetestRows ids={ids} onDone={clear} />
    </>
  );
}

export default function QueuePage(): ReactNode {
  const params = useViewParams();
  const paging = usePaging();
  const drawer = useDrawer();
  const { tenants } = useSession();
  const mayEdit = useCan()('update', 'Portfolio') && tenants.some(({ role }) => role !== 'viewer');
  const filter = {
    nameIncludes: params.text('nameIncludes'),
    tenantID: params.list('tenantID'),
    rating: params.list('rating', RATINGS),
    isKev: params.flag('kev'),
    isNew: params.flag('isNew'),
    isMine: params.flag('isMine'),
    isUnassigned: params.flag('isUnassigned'),
    isDueSoon: params.flag('isDueSoon'),
    isSnoozed: params.flag('isSnoozed'),
  };
  return (
    <PortfolioPage actions={<DigestMenu />}>
      <DataTable
        selectsIdsOnly
        label="Queue"
        columns={COLUMNS}
        query={useQuery(trpc.desk.queue.queryOptions({ ...filter, ...paging }, LIST))}
        paging={paging}
        onOpen={({ id }) => drawer.open('action', id)}
        onExport={() => downloadCsv('/portfolio/fix-first', filter)}
        bulkActions={mayEdit && ((selection) => <BulkActions selection={selection} />)}
        empty={
          <EmptyState title="Nothing is waiting">
            Snoozed rows are left out. Customers shows how much of each was checked.
          </EmptyState>
        }
        filters={
          <>
            <SearchFilter name="nameIncludes" label="Search by name or CVE" />
            <ToggleFilter name="isNew" label="New" />
            <ToggleFilter name="isMine" label="Mine" />
            <ToggleFilter name="isUnassigned" label="Unassigned" />
            <ToggleFilter name="isDueSoon" label="Due soon" />
            <CustomerFilter />
            <SeverityFilter />
            <ToggleFilter name="kev" label="KEV only" />
            <ToggleFilter name="isSnoozed" label="Snoozed" />
          </>
        }
      />
    </PortfolioPage>
  );
}
