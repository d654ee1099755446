import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { STATISTICS, trpc } from '../../api/client.ts';
import type { DashboardView } from '../../app/feature.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { Card } from '../../ui/layout.tsx';
import { type Column, DataTable } from '../../ui/table/index.ts';
import { RelativeTime } from '../../ui/text.tsx';
import { withSearch } from '../../ui/with-search.ts';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { ViewAll } from '../../widgets/view-all.tsx';
import { IssueSummary, type Technology, TechnologyName } from './cells.tsx';

const COLUMNS: Column<Technology>[] = [
  { header: 'Technology', cell: (technology) => <TechnologyName {...technology} /> },
  { header: 'Issues', width: 180, cell: (technology) => <IssueSummary {...technology} /> },
  { header: 'Found', width: 120, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

export default function NewTechnologiesCard({ since }: DashboardView): ReactNode {
  const drawer = useDrawer();
  const query = useQuery(
    trpc.technologies.list.queryOptions({ createdAtGte: since, orderBy: '-createdAt', size: 5 }, STATISTICS),
  );
  const all = withSearch('/technologies/detected', { orderBy: '-createdAt', createdAtGte: since });
  return (
    <Card isFlush title="New technologies" actions={<ViewAll to={all} count={query.data?.pagination.totalItems} />}>
      <DataTable
        isBare
        label="New technologies"
        columns={COLUMNS}
        query={query}
        onOpen={({ id }) => drawer.open('technology', id)}
        empty={<NothingYet title="No new technologies in this period" />}
      />
    </Card>
  );
}
