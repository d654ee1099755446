import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { linkTo } from '../../api/tenant.ts';
import type { Output } from '../../api/types.ts';
import { DateRangeFilter } from '../../ui/filters/index.ts';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { CHANGE_COLUMNS, ChangeKindFilters, useChangeFilter } from '../scans/change-table.tsx';
import { CustomerFilter, PortfolioPage } from './portfolio-page.tsx';

const COLUMNS: Column<Output<'desk', 'changes'>['data'][number]>[] = [
  { header: 'Customer', width: 150, cell: ({ tenant }) => <span title={tenant.name}>{tenant.name}</span> },
  ...CHANGE_COLUMNS,
];

export default function ChangesPage(): ReactNode {
  const paging = usePaging();
  const filter = { ...useChangeFilter(), tenantID: useViewParams().list('tenantID') };
  return (
    <PortfolioPage>
      <DataTable
        label="Changes of all customers"
        columns={COLUMNS}
        query={useQuery(trpc.desk.changes.queryOptions({ ...filter, ...paging }, LIST))}
        paging={paging}
        onOpen={({ issue, asset, tenant }) =>
          location.assign(linkTo(issue ? `/issues/all/${issue.id}` : `/assets/all/${asset.id}`, tenant.id))
        }
        onExport={() => downloadCsv('/portfolio/changes', filter)}
        empty={<EmptyState title="Nothing has changed among your customers" />}
        filters={
          <>
            <DateRangeFilter name={['start', 'end']} label="Period" />
            <CustomerFilter />
            <ChangeKindFilters />
          </>
        }
      />
    </PortfolioPage>
  );
}
