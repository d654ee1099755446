import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { useCan, useSession } from '../../api/session.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { DataTable, usePaging } from '../../ui/table/index.ts';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { portColumns } from '../ports/columns.tsx';
import { BulkActions } from './bulk-actions.tsx';
import { columnsFor } from './columns.tsx';
import { AssetFilters, type Scope, useAssetFilter } from './filters.tsx';

export function AssetTable(scope: Scope): ReactNode {
  const can = useCan();
  const { isDemo } = useSession();
  const drawer = useDrawer();
  const isNarrow = Boolean(scope.rootId);
  const columns = scope.type === 'port' ? portColumns(isNarrow) : columnsFor(scope.type, isNarrow, isDemo);
  const paging = usePaging({ orderBy: '-createdAt', columns });
  const filter = useAssetFilter(scope);
  const query = useQuery(trpc.assets.list.queryOptions({ ...filter, ...paging, withMeta: true }, LIST));
  const inactive = useQuery(
    trpc.assets.counts.queryOptions({ ...filter, isActive: false }, { enabled: filter.isActive === true }),
  );

  return (
    <DataTable
      label={scope.type ? ASSET_KINDS[scope.type].plural : 'Assets'}
      columns={columns}
      query={query}
      paging={paging}
      filters={<AssetFilters {...scope} inactive={(filter.isActive && inactive.data?.total) || 0} />}
      onOpen={({ id }) => drawer.open('asset', id)}
      onExport={() => downloadCsv('/assets', { ...filter, orderBy: paging.orderBy })}
      bulkActions={can('update', 'Asset') && ((selection) => <BulkActions selection={selection} filter={filter} />)}
      empty={<NothingYet title="No assets to display." />}
    />
  );
}
