import { Alert, Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { confirm } from '../ui/confirm.tsx';
import { Page } from '../ui/page.tsx';
import { RelativeTime } from '../ui/text.tsx';

const TABS = [
  { label: 'Tenants', to: '/operator/tenants' },
  { label: 'Plans', to: '/operator/plans' },
  { label: 'Root approvals', to: '/operator/roots' },
  { label: 'Authority', to: '/operator/authorities' },
  { label: 'Accounts', to: '/operator/accounts' },
  { label: 'Abuse', to: '/operator/abuse' },
  { label: 'Templates', to: '/operator/templates' },
  { label: 'Messages', to: '/operator/messages' },
  { label: 'Sources', to: '/management/sources' },
  { label: 'Feeds', to: '/feeds' },
  { label: 'Locations', to: '/operator/locations' },
  { label: 'Queues and workers', to: '/operator/workers' },
  { label: 'Log', to: '/operator/log' },
];

const PAUSE_QUESTION = {
  title: 'Pause all scanning?',
  body: 'Every probe of every tenant stops within seconds. Scans keep their place, and go on when you resume.',
  action: 'Pause',
  isDangerous: true,
};

/** The frame of every page that only operators see. */
export function OperatorPage({ children }: { children: ReactNode }): ReactNode {
  const pausedAt = useQuery(trpc.instance.status.queryOptions()).data?.pausedAt;
  const pause = useMutation(trpc.instance.pause.mutationOptions());
  const action = pausedAt ? (
    <Button variant="contained" startIcon={<Play />} onClick={() => pause.mutate({ isPaused: false })}>
      Resume scanning
    </Button>
  ) : (
    <Button
      startIcon={<Pause />}
      onClick={async () => (await confirm(PAUSE_QUESTION)) && pause.mutate({ isPaused: true })}
    >
      Pause all scanning
    </Button>
  );
  return (
    <Page title="Operator" tabs={TABS} actions={action}>
      {pausedAt && (
        <Alert severity="warning">
          All scanning was paused <RelativeTime value={pausedAt} />.
        </Alert>
      )}
      {children}
    </Page>
  );
}
