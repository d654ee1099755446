import { Button } from '@mui/material';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCan } from '../../api/session.ts';
import { Page } from '../../ui/page.tsx';

const TABS = [{ label: 'Root assets', to: '/management/root-assets' }];

export function ManagementPage({ children }: { children: ReactNode }): ReactNode {
  const can = useCan();
  const add = (
    <Button component={Link} to="/management/root-assets/new" variant="contained" startIcon={<Plus />}>
      Add new Root Asset
    </Button>
  );
  return (
    <Page title="Management" tabs={TABS} actions={can('add', 'RootAsset') && add}>
      {children}
    </Page>
  );
}
