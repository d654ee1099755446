import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { useActiveOnly } from '../../api/plan.ts';
import { Page } from '../../ui/page.tsx';
import { AssetTable } from '../assets/asset-table.tsx';

export default function PortsPage(): ReactNode {
  const counts = useQuery(
    trpc.assets.counts.queryOptions({ assetType: ['port'], isActive: useActiveOnly() }, LIST),
  ).data;
  return (
    <Page title="Ports" tabs={[{ label: 'Discovered', to: '/ports', count: counts?.total }]}>
      <AssetTable type="port" />
    </Page>
  );
}
