import { Link as MuiLink } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, STATISTICS, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import type { Output } from '../../api/types.ts';
import { Link } from '../../ui/link.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { assetPath } from '../../widgets/asset-types.ts';
import { CustomerFilter, PortfolioPage, TenantLink } from '../portfolio/portfolio-page.tsx';
import { DETAIL_COLUMNS, HitName } from './columns.tsx';
import { QueryBar } from './query-bar.tsx';
import { NotChecked, WithFacets } from './summary.tsx';

const COLUMNS: Column<Output<'search', 'portfolioList'>['data'][number]>[] = [
  {
    header: 'Asset',
    sort: 'value',
    width: 300,
    cell: (hit) => (
      <TenantLink tenantId={hit.tenant.id} path={assetPath(hit)}>
        <HitName hit={hit} />
      </TenantLink>
    ),
  },
  { header: 'Customer', sort: 'customer', width: 160, cell: ({ tenant }) => tenant.name },
  ...DETAIL_COLUMNS,
];

export default function PortfolioSearchPage(): ReactNode {
  const params = useViewParams();
  const search = { query: params.text('query') ?? '', tenantID: params.list('tenantID') };
  const paging = usePaging({ orderBy: 'customer', columns: COLUMNS });
  const hits = useQuery(trpc.search.portfolioList.queryOptions({ ...search, ...paging, withMeta: true }, LIST));
  const summary = useQuery(trpc.search.portfolioSummary.queryOptions(search, STATISTICS)).data;

  return (
    <PortfolioPage>
      <QueryBar isPortfolio />
      <NotChecked
        isPortfolio
        summary={summary}
        action={
          <MuiLink component={Link} to="/portfolio/customers" underline="always">
            See customers
          </MuiLink>
        }
      />
      <WithFacets isPortfolio summary={summary}>
        <DataTable
          label="Matching assets of all customers"
          columns={COLUMNS}
          query={hits}
          paging={paging}
          filters={<CustomerFilter />}
          onExport={() => downloadCsv('/portfolio/search', { ...search, orderBy: paging.orderBy })}
          empty={<EmptyState icon={SearchX} title="No asset matches" />}
        />
      </WithFacets>
    </PortfolioPage>
  );
}
