import { decision, ISSUE_STATUSES, issueStatus } from '@foreshore/shared/schemas/issues';
import { RATINGS } from '@foreshore/shared/severity';
import { plural } from '@foreshore/shared/text';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { useSession } from '../../api/session.ts';
import { linkTo } from '../../api/tenant.ts';
import type { Input, Output } from '../../api/types.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { SeverityChip } from '../../ui/chips.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { ChoiceFilter, SearchFilter, ToggleFilter } from '../../ui/filters/index.ts';
import { formatPercent } from '../../ui/format.ts';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, type Selection, usePaging, targetOf } from '../../ui/table/index.ts';
import { RelativeTime, Unknown } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { HostLabel } from '../../widgets/host-label.tsx';
import { NameWithKev } from '../../widgets/name-with-kev.tsx';
import { SeverityFilter } from '../../widgets/severity-filter.tsx';
import { DueDate } from '../issues/issue-badges.tsx';
import { CustomerFilter, PortfolioPage } from './portfolio-page.tsx';

type QueuedIssue = Output<'portfolio', 'issues'>['data'][number];
type Change = Input<'portfolio', 'updateStatus'>;

const COLUMNS: Column<QueuedIssue>[] = [
  { header: 'Severity', sort: '-severity', width: 112, cell: ({ severity }) => <SeverityChip {...severity} /> },
  {
    header: 'Issue',
    cell: (row) => <NameWithKev {...row} />,
  },
  { header: 'Customer', width: 150, cell: ({ tenant }) => tenant.name },
  { header: 'Asset', width: 240, cell: (issue) => <HostLabel {...issue} /> },
  {
    header: 'EPSS',
    sort: '-epss',
    width: 80,
    align: 'right',
    cell: ({ epss }) => (epss ? formatPercent(epss.score) : <Unknown />),
  },
  { header: 'Due', sort: 'dueAt', width: 118, cell: (issue) => <DueDate issue={issue} /> },
  {
    header: 'First seen',
    sort: '-createdAt',
    width: 118,
    isOptional: true,
    cell: ({ createdAt }) => <RelativeTime value={createdAt} />,
  },
];

function MarkAs({ selection, filter }: { selection: Selection; filter: NonNullable<Change['filter']> }): ReactNode {
  const update = useMutation(
    trpc.portfolio.updateStatus.mutationOptions({
      meta: { success: 'Status has been updated successfully', failure: 'Failed to update status' },
    }),
  );

  async function mark(status: Change['status']): Promise<void> {
    const title = `Mark ${plural(selection.count, 'issue')} as ${ISSUE_STATUSES[status].toLowerCase()}?`;
    if (!(await confirm({ title, body: 'Customers in which you are a viewer are left as they are.', action: 'Mark' })))
      return;
    update.mutate({ status, ...targetOf(selection, filter) }, { onSuccess: selection.clear });
  }

  return (
    <ActionMenu
      label="Mark as"
      actions={decision.options.map((status) => ({ label: ISSUE_STATUSES[status], onClick: () => mark(status) }))}
    />
  );
}

export default function IssuesPage(): ReactNode {
  const params = useViewParams();
  const mayEdit = useSession().tenants.some(({ role }) => role !== 'viewer');
  const paging = usePaging({ orderBy: '-severity', columns: COLUMNS });
  const filter = {
    nameIncludes: params.text('nameIncludes'),
    tenantID: params.list('tenantID'),
    rating: params.list('rating', RATINGS),
    status: [params.oneOf('status', issueStatus.options) ?? 'open'],
    isKev: params.flag('kev'),
    isOverdue: params.flag('isOverdue'),
  };
  return (
    <PortfolioPage>
      <DataTable
        label="Issues of all customers"
        columns={COLUMNS}
        query={useQuery(trpc.portfolio.issues.queryOptions({ ...filter, ...paging }, LIST))}
        paging={paging}
        onOpen={({ id, tenant }) => location.assign(linkTo(`/issues/all/${id}`, tenant.id))}
        onExport={() => downloadCsv('/portfolio/issues', { ...filter, orderBy: paging.orderBy })}
        bulkActions={mayEdit && ((selection) => <MarkAs selection={selection} filter={filter} />)}
        empty={<EmptyState title="No open issues among your customers" />}
        filters={
          <>
            <SearchFilter name="nameIncludes" label="Search by name or CVE" />
            <CustomerFilter />
            <SeverityFilter />
            <ChoiceFilter name="status" label="Status" options={ISSUE_STATUSES} fallback="open" />
            <ToggleFilter name="kev" label="KEV only" />
            <ToggleFilter name="isOverdue" label="Overdue" />
          </>
        }
      />
    </PortfolioPage>
  );
}
