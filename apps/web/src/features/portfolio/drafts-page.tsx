import { useQuery } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { linkTo } from '../../api/tenant.ts';
import type { Output } from '../../api/types.ts';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { RelativeTime } from '../../ui/text.tsx';
import { PortfolioPage, TenantLink } from './portfolio-page.tsx';

const COLUMNS: Column<Output<'portfolio', 'drafts'>['data'][number]>[] = [
  { header: 'Customer', cell: ({ tenant }) => tenant.name },
  {
    header: 'Report',
    cell: ({ tenant, report }) => (
      <TenantLink tenantId={tenant.id} path={`/reports/${report.id}`}>
        {report.name}
      </TenantLink>
    ),
  },
  { header: 'Drafted', width: 140, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

export default function DraftsPage(): ReactNode {
  const paging = usePaging();
  return (
    <PortfolioPage>
      <DataTable
        label="Reports to release"
        columns={COLUMNS}
        query={useQuery(trpc.portfolio.drafts.queryOptions(paging, LIST))}
        paging={paging}
        onOpen={({ tenant, report }) => location.assign(linkTo(`/reports/${report.id}`, tenant.id))}
        empty={
          <EmptyState icon={FileText} title="No report waits for you">
            A schedule can hold each run here until an analyst has commented on it and released it.
          </EmptyState>
        }
      />
    </PortfolioPage>
  );
}
