import { minutes } from '@foreshore/shared/time';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useActiveOnly } from '../../../api/plan.ts';
import type { Asset } from '../../../api/types.ts';
import type { DashboardView } from '../../../app/feature.ts';
import { useDrawer } from '../../../ui/drawer/index.ts';
import { Card } from '../../../ui/layout.tsx';
import { type Column, DataTable } from '../../../ui/table/index.ts';
import { RelativeTime } from '../../../ui/text.tsx';
import { withSearch } from '../../../ui/with-search.ts';
import { AssetName } from '../../../widgets/asset-name.tsx';
import { NothingYet } from '../../../widgets/nothing-yet.tsx';
import { ViewAll } from '../../../widgets/view-all.tsx';

const COLUMNS: Column<Asset>[] = [
  { header: 'Asset', cell: (asset) => <AssetName asset={asset} /> },
  { header: 'Discovered', width: 124, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

export default function NewAssets({ since }: DashboardView): ReactNode {
  const drawer = useDrawer();
  const query = useQuery(
    trpc.assets.list.queryOptions(
      {
        excludeAssetType: ['port'],
        createdAtGte: since,
        orderBy: '-createdAt',
        size: 5,
        isActive: useActiveOnly(),
        withMeta: true,
      },
      { refetchInterval: minutes(1) },
    ),
  );
  return (
    <Card
      isFlush
      title="New assets"
      actions={
        <ViewAll to={withSearch('/assets/all', { createdAtGte: since })} count={query.data?.pagination.totalItems} />
      }
    >
      <DataTable
        isBare
        label="New assets"
        columns={COLUMNS}
        query={query}
        onOpen={({ id }) => drawer.open('asset', id)}
        empty={<NothingYet title="No new assets in this period" />}
      />
    </Card>
  );
}
