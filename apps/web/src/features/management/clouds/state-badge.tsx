import type { CloudState } from '@foreshore/shared/schemas/clouds';
import { seconds } from '@foreshore/shared/time';
import type { ReactNode } from 'react';
import type { Output } from '../../../api/types.ts';
import { Badge } from '../../../ui/chips.tsx';
import type { ToneName } from '../../../ui/theme/colours.ts';

export type CloudAccount = Output<'clouds', 'get'>;

const STATES: Record<CloudState, [label: string, tone: ToneName]> = {
  waiting: ['Syncing', 'accent'],
  synced: ['Synced', 'neutral'],
  partial: ['Synced with gaps', 'warning'],
  failed: ['Sync failed', 'high'],
  refused: ['Credentials refused', 'high'],
};

export const pollingOf = (accounts: (CloudAccount | undefined)[] = []): number =>
  seconds(accounts.some((account) => account?.state === 'waiting' && !account.isPaused) ? 1 : 15);

export function StateBadge({ account: { state, isPaused } }: { account: CloudAccount }): ReactNode {
  if (isPaused) return <Badge hint="Scanning is off for it, so it is not synced">Paused</Badge>;
  const [label, tone] = STATES[state];
  return <Badge tone={tone}>{label}</Badge>;
}
