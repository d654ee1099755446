import { ASSET_TYPES, type AssetType } from '@foreshore/shared/graph';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import type { Input } from '../../api/types.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { ChoiceFilter, DateRangeFilter, SearchFilter, ToggleFilter } from '../../ui/filters/index.ts';
import { DataTable, usePaging } from '../../ui/table/index.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { COLUMNS } from './columns.tsx';

const LISTED_TYPES = ASSET_TYPES.filter((type) => type !== 'port');

interface Props {
  /** Without one, every type but ports. */
  type?: AssetType;
  /** Limits the list to what was found under one root, as in that root's drawer page. */
  rootId?: string;
}

export function AssetTable({ type, rootId }: Props): ReactNode {
  const drawer = useDrawer();
  const params = useViewParams();
  const columns = [
    COLUMNS.value,
    !type && COLUMNS.type,
    COLUMNS.issues,
    !rootId && COLUMNS.root,
    !rootId && COLUMNS.scanMode,
    COLUMNS.found,
    COLUMNS.seen,
    COLUMNS.scanned,
  ];
  const paging = usePaging({ orderBy: '-createdAt', columns });
  const filter: Input<'assets', 'list'> = {
    assetType: type ? [type] : (params.list('assetType', LISTED_TYPES) ?? LISTED_TYPES),
    valueIncludes: params.text('valueIncludes'),
    isActive: params.flag('isActive'),
    createdAtGte: params.number('createdAtGte'),
    createdAtLte: params.number('createdAtLte'),
    ...(rootId ? { rootAssetID: [rootId], isRoot: false } : { rootAssetID: params.list('rootAssetID') }),
  };
  const query = useQuery(trpc.assets.list.queryOptions({ ...filter, ...paging }, LIST));

  return (
    <DataTable
      label={type ? ASSET_KINDS[type].plural : 'Assets'}
      columns={columns}
      query={query}
      paging={paging}
      onOpen={({ id }) => drawer.open('asset', id)}
      empty={<NothingYet title="No assets to display." />}
      filters={
        <>
          <SearchFilter name="valueIncludes" label="Search assets" />
          {!type && (
            <ChoiceFilter
              isMultiple
              name="assetType"
              label="Type"
              options={LISTED_TYPES.map((kind) => [kind, ASSET_KINDS[kind].label])}
            />
          )}
          {!rootId && <RootFilter />}
          <DateRangeFilter name="createdAt" label="Discovered" />
          <ToggleFilter name="isActive" label="Active only" />
        </>
      }
    />
  );
}
