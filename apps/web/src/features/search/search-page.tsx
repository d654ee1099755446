import { Button, Link as MuiLink } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, STATISTICS, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { useCan, useSession } from '../../api/session.ts';
import type { Output } from '../../api/types.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { Link } from '../../ui/link.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { DETAIL_COLUMNS, HitName } from './columns.tsx';
import { ExplorePage } from './explore-page.tsx';
import { QueryBar } from './query-bar.tsx';
import { NotChecked, WithFacets } from './summary.tsx';

const COLUMNS: Column<Output<'search', 'list'>['data'][number]>[] = [
  { header: 'Asset', sort: 'value', width: 320, cell: (hit) => <HitName hit={hit} /> },
  ...DETAIL_COLUMNS,
];

function OtherLists({ query }: { query: string }): ReactNode {
  const can = useCan();
  const { tenants } = useSession();
  const search = new URLSearchParams(query ? { query } : {});
  return (
    <>
      {query && can('view', 'Issue') && (
        <Button size="small" component={Link} to={`/issues/all?${search}`}>
          Matching issues
        </Button>
      )}
      {tenants.length > 1 && can('view', 'Portfolio') && (
        <Button size="small" component={Link} to={`/portfolio/explore?${search}`}>
          All customers
        </Button>
      )}
    </>
  );
}

export default function SearchPage(): ReactNode {
  const drawer = useDrawer();
  const query = useViewParams().text('query') ?? '';
  const paging = usePaging({ orderBy: '-createdAt', columns: COLUMNS });
  const hits = useQuery(trpc.search.list.queryOptions({ query, ...paging, withMeta: true }, LIST));
  const summary = useQuery(trpc.search.summary.queryOptions({ query }, STATISTICS)).data;

  return (
    <ExplorePage>
      <QueryBar />
      <NotChecked
        summary={summary}
        action={
          <MuiLink component={Link} to="/scans/coverage" underline="always">
            See coverage
          </MuiLink>
        }
      />
      <WithFacets summary={summary}>
        <DataTable
          label="Matching assets"
          columns={COLUMNS}
          query={hits}
          paging={paging}
          actions={<OtherLists query={query} />}
          onOpen={({ id }) => drawer.open('asset', id)}
          onExport={() => downloadCsv('/search', { query, orderBy: paging.orderBy })}
          empty={
            query ? (
              <EmptyState icon={SearchX} title="No asset matches" />
            ) : (
              <NothingYet title="No assets to display." />
            )
          }
        />
      </WithFacets>
    </ExplorePage>
  );
}
