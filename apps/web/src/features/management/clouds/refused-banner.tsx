import { minutes } from '@foreshore/shared/time';
import { Alert, Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useRoots } from '../../../api/surface.ts';
import { useDrawer } from '../../../ui/drawer/index.ts';

export default function RefusedBanner(): ReactNode {
  const drawer = useDrawer();
  const enabled = useRoots()?.some(({ type }) => type === 'cloud') ?? false;
  const query = useQuery(trpc.clouds.list.queryOptions({ state: 'refused' }, { enabled, refetchInterval: minutes(1) }));
  const account = enabled && query.data?.data.find(({ isPaused }) => !isPaused);
  if (!account) return null;
  const details = (
    <Button size="small" onClick={() => drawer.open('asset', account.id)}>
      Details
    </Button>
  );
  return (
    <Alert severity="warning" action={details}>
      The credentials of {account.name ?? account.value} no longer work, so it is not being synced.
    </Alert>
  );
}
