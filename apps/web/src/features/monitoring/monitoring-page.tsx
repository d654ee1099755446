import { Button } from '@mui/material';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import type { Output } from '../../api/types.ts';
import { Page } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { UploadLogModal } from './setup/upload-log.tsx';

export type Monitoring = Output<'traffic', 'settings'>;

export const SOURCES_PATH = '/monitoring/sources';
export const SETTINGS_PATH = '/monitoring/settings';

const TABS = [
  { label: 'Network traffic', to: '/monitoring/network-traffic' },
  { label: 'Indicators of compromise', to: '/monitoring/indicators-of-compromise' },
  { label: 'Sources', to: SOURCES_PATH },
  { label: 'Settings', to: SETTINGS_PATH },
];

export const useMonitoring = (): UseQueryResult<Monitoring, unknown> => useQuery(trpc.traffic.settings.queryOptions());

export function MonitoringPage({
  description,
  children,
}: {
  description: string;
  children: (monitoring: Monitoring) => ReactNode;
}): ReactNode {
  const [isUploading, setUploading] = useState(false);
  const upload = useCan()('add', 'Traffic') && (
    <Button variant="contained" startIcon={<Upload />} sx={{ flexShrink: 0 }} onClick={() => setUploading(true)}>
      Upload a log
    </Button>
  );
  return (
    <Page title="Monitoring" description={description} tabs={TABS} actions={upload}>
      <Loaded query={useMonitoring()}>{children}</Loaded>
      {isUploading && <UploadLogModal onClose={() => setUploading(false)} />}
    </Page>
  );
}
