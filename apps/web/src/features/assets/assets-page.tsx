import type { AssetType } from '@foreshore/shared/graph';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useLocation, useParams } from 'react-router';
import { LIST, trpc } from '../../api/client.ts';
import { useActiveOnly } from '../../api/plan.ts';
import { Page } from '../../ui/page.tsx';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { AssetTable } from './asset-table.tsx';
import { Dependencies } from './dependencies.tsx';
import { Gallery } from './gallery.tsx';

const TYPES = Object.keys(ASSET_KINDS) as AssetType[];

const OTHER_VIEWS = [
  { tab: 'third-parties', label: 'Third parties', content: <Dependencies /> },
  { tab: 'screenshots', label: 'Screenshots', content: <Gallery /> },
];

export default function AssetsPage(): ReactNode {
  const { tab = 'all' } = useParams();
  const { search } = useLocation();
  const counts = useQuery(trpc.assets.counts.queryOptions({ isActive: useActiveOnly() }, LIST)).data;
  const type = TYPES.find((candidate) => ASSET_KINDS[candidate].tab === tab || candidate === tab);
  const other = OTHER_VIEWS.find((view) => view.tab === tab);
  // What is no tab is an id, as in /assets/{id}.
  if (!type && !other && tab !== 'all') return <Navigate replace to={`/assets/all/${tab}${search}`} />;

  const tabs = [
    { label: 'All', to: '/assets/all', count: counts && counts.total - counts.byType.port },
    ...TYPES.map((kind) => ({
      label: ASSET_KINDS[kind].plural,
      to: `/assets/${ASSET_KINDS[kind].tab}`,
      count: counts?.byType[kind],
    })),
    ...OTHER_VIEWS.map((view) => ({ label: view.label, to: `/assets/${view.tab}` })),
  ];
  return (
    <Page title="Assets" tabs={tabs}>
      {other?.content ?? <AssetTable key={tab} type={type} />}
    </Page>
  );
}
