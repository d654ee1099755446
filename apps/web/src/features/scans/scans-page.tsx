import { minutes } from '@foreshore/shared/time';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import type { Output } from '../../api/types.ts';
import { formatRelative } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { ScanNow } from './scan-now.tsx';

const TABS = ['History', 'Changes', 'Coverage', 'Schedule'].map((label) => ({
  label,
  to: `/scans/${label.toLowerCase()}`,
}));

function describe({ isQuiet, nextScanAt, rootAsset }: Output<'scans', 'schedule'>): string {
  if (isQuiet) return 'Quiet hours: only the scans and retests that you start are run.';
  if (!nextScanAt) return 'No scan is scheduled';
  const when = Date.parse(nextScanAt) > Date.now() + minutes(1) ? formatRelative(nextScanAt) : 'shortly';
  return `Next: ${rootAsset?.value}, ${when}`;
}

export function ScansPage({ children }: { children: ReactNode }): ReactNode {
  const can = useCan();
  const schedule = useQuery(trpc.scans.schedule.queryOptions(undefined, { refetchInterval: minutes(1) })).data;
  return (
    <Page
      title="Scans"
      description={schedule && describe(schedule)}
      tabs={TABS}
      actions={can('add', 'Scan') && <ScanNow />}
    >
      {children}
    </Page>
  );
}
