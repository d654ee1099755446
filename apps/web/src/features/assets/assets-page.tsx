import type { AssetType } from '@foreshore/shared/graph';
import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useLocation, useParams } from 'react-router';
import { trpc } from '../../api/client.ts';
import { Page } from '../../ui/page.tsx';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { AssetTable } from './asset-table.tsx';

const TYPES = Object.keys(ASSET_KINDS) as AssetType[];

export default function AssetsPage(): ReactNode {
  const { tab = 'all' } = useParams();
  const { search } = useLocation();
  const counts = useQueries({
    queries: TYPES.map((type) => trpc.assets.list.queryOptions({ assetType: [type], size: 1 })),
  }).map(({ data }) => data?.pagination.totalItems);
  const type = TYPES.find((candidate) => ASSET_KINDS[candidate].tab === tab || candidate === tab);
  // What is no tab is an id, as in /assets/{id}.
  if (!type && tab !== 'all') return <Navigate replace to={`/assets/all/${tab}${search}`} />;

  const total = counts.includes(undefined)
    ? undefined
    : counts.reduce<number>((sum, count = 0, index) => (TYPES[index] === 'port' ? sum : sum + count), 0);
  const tabs = TYPES.map((kind, index) => ({
    label: ASSET_KINDS[kind].plural,
    to: `/assets/${ASSET_KINDS[kind].tab}`,
    count: counts[index],
  }));
  return (
    <Page title="Assets" tabs={[{ label: 'All', to: '/assets/all', count: total }, ...tabs]}>
      <AssetTable key={tab} type={type} />
    </Page>
  );
}
