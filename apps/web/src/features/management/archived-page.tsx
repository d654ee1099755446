import { ASSET_TYPES } from '@foreshore/shared/graph';
import { plural } from '@foreshore/shared/text';
import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Archive } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { useCan } from '../../api/session.ts';
import type { Asset, Input } from '../../api/types.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { SearchFilter } from '../../ui/filters/index.ts';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, type Selection, usePaging, targetOf } from '../../ui/table/index.ts';
import { Muted, RelativeTime } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { AssetLink, AssetName } from '../../widgets/asset-name.tsx';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { LockNotice, useLock } from '../../widgets/locks.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { useFalsePositive } from '../assets/false-positive.ts';
import { ManagementPage } from './management-page.tsx';
import { TypeFilter } from './type-filter.tsx';

const COLUMNS: Column<Asset>[] = [
  { header: 'Asset', sort: 'value', cell: (asset) => <AssetName asset={asset} /> },
  { header: 'Type', sort: 'type', width: 130, cell: ({ type }) => ASSET_KINDS[type].label },
  {
    header: 'Why',
    width: 190,
    cell: (asset) => (asset.isMarkedFalsePositive ? 'Set as false positive' : <Muted>Follows its parents</Muted>),
  },
  { header: 'Root asset', width: 180, cell: ({ rootAsset }) => <AssetLink asset={rootAsset} /> },
  { header: 'Discovered', sort: '-createdAt', width: 130, cell: (asset) => <RelativeTime value={asset.createdAt} /> },
];

function Restore({ selection, filter }: { selection: Selection; filter: Input<'assets', 'counts'> }): ReactNode {
  const unset = useFalsePositive('unset', selection.clear);
  return (
    <Button size="small" onClick={() => unset(targetOf(selection, filter), plural(selection.count, 'asset'))}>
      Unset as false positive
    </Button>
  );
}

export default function ArchivedPage(): ReactNode {
  const can = useCan();
  const isLocked = useLock('scope');
  const drawer = useDrawer();
  const params = useViewParams();
  const paging = usePaging({ orderBy: 'type', columns: COLUMNS });
  const filter = {
    isFalsePositive: true,
    valueIncludes: params.text('valueIncludes'),
    assetType: params.list('assetType', ASSET_TYPES),
    rootAssetID: params.list('rootAssetID'),
  };
  return (
    <ManagementPage description="False positives are not scanned, and are left out of lists, statistics and reports.">
      <LockNotice lock="scope" />
      <DataTable
        label="Archived assets"
        columns={COLUMNS}
        query={useQuery(trpc.assets.list.queryOptions({ ...filter, ...paging, withMeta: true }, LIST))}
        paging={paging}
        filters={
          <>
            <SearchFilter name="valueIncludes" label="Search archived assets" />
            <TypeFilter types={ASSET_TYPES} />
            <RootFilter />
          </>
        }
        bulkActions={
          !isLocked && can('update', 'Asset') && ((selection) => <Restore selection={selection} filter={filter} />)
        }
        onOpen={({ id }) => drawer.open('asset', id)}
        onExport={() => downloadCsv('/assets', { ...filter, orderBy: paging.orderBy })}
        empty={
          <EmptyState icon={Archive} title="No archived assets">
            If an asset is not yours, set it as a false positive. It comes here with all that only it led to.
          </EmptyState>
        }
      />
    </ManagementPage>
  );
}
