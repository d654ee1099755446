import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { useIsTrial, usePlanStatus } from '../../api/plan.ts';
import { useCan } from '../../api/session.ts';
import type { Input } from '../../api/types.ts';
import { Link } from '../../ui/link.tsx';
import { Page } from '../../ui/page.tsx';

export const ROOTS_PATH = '/management/root-assets';

const useCount = (filter: Input<'assets', 'counts'>): number | undefined =>
  useQuery(trpc.assets.counts.queryOptions(filter)).data?.total;

export function ManagementPage({ description, children }: { description?: ReactNode; children: ReactNode }): ReactNode {
  const can = useCan();
  const exclusions = useQuery(trpc.exclusions.list.queryOptions({ size: 1 }));
  const lookalikes = useQuery(trpc.lookalikes.list.queryOptions({ isDismissed: false, size: 1 }));
  const candidates = useCount({ isRootCandidate: true });
  const hidden = usePlanStatus()?.hiddenCandidates;
  const tabs = [
    { label: 'Root assets', to: ROOTS_PATH, count: useCount({ isRoot: true }) },
    { label: 'Cloud accounts', to: '/management/cloud-accounts', count: useCount({ assetType: ['cloud'] }) },
    { label: 'Candidates', to: '/management/root-asset-candidates', count: useIsTrial() ? hidden : candidates },
    { label: 'Lookalikes', to: '/management/lookalikes', count: lookalikes.data?.pagination.totalItems },
    { label: 'Archived assets', to: '/management/archived-assets', count: useCount({ isFalsePositive: true }) },
    { label: 'Exclusions', to: '/management/exclusions', count: exclusions.data?.pagination.totalItems },
    { label: 'Locations', to: '/management/locations' },
    { label: 'Sources', to: '/management/sources' },
  ];
  const add = (
    <Button component={Link} to={`${ROOTS_PATH}/new`} variant="contained" startIcon={<Plus />} sx={{ flexShrink: 0 }}>
      Add new Root Asset
    </Button>
  );
  return (
    <Page title="Management" description={description} tabs={tabs} actions={can('add', 'RootAsset') && add}>
      {children}
    </Page>
  );
}
