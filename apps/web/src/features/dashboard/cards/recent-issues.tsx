import { minutes } from '@foreshore/shared/time';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import type { Issue } from '../../../api/types.ts';
import type { DashboardView } from '../../../app/feature.ts';
import { SeverityChip } from '../../../ui/chips.tsx';
import { useDrawer } from '../../../ui/drawer/index.ts';
import { Card } from '../../../ui/layout.tsx';
import { type Column, DataTable } from '../../../ui/table/index.ts';
import { HostLabel } from '../../../widgets/host-label.tsx';
import { openIssues } from '../../../widgets/issue-links.ts';
import { NameWithKev } from '../../../widgets/name-with-kev.tsx';
import { NothingFound } from '../../../widgets/nothing-found.tsx';
import { ViewAll } from '../../../widgets/view-all.tsx';

const COLUMNS: Column<Issue>[] = [
  { header: 'Severity', width: 104, cell: ({ severity }) => <SeverityChip {...severity} /> },
  {
    header: 'Issue',
    cell: (row) => <NameWithKev {...row} />,
  },
  { header: 'Asset', width: 216, cell: (issue) => <HostLabel {...issue} /> },
];

export default function RecentIssues({ since, scope }: DashboardView): ReactNode {
  const drawer = useDrawer();
  const query = useQuery(
    trpc.issues.list.queryOptions(
      { status: ['open'], ...scope, createdAtGte: since, orderBy: '-createdAt', size: 5 },
      { refetchInterval: minutes(1) },
    ),
  );
  const all = openIssues(scope, { createdAtGte: since, orderBy: '-createdAt' });
  return (
    <Card isFlush title="Recent issues" actions={<ViewAll to={all} count={query.data?.pagination.totalItems} />}>
      <DataTable
        isBare
        label="Recent issues"
        columns={COLUMNS}
        query={query}
        onOpen={({ id }) => drawer.open('issue', id)}
        empty={<NothingFound title="No new issues in this period" />}
      />
    </Card>
  );
}
