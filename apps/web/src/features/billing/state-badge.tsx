import type { ReactNode } from 'react';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';

export type Subscription = Output<'billing', 'subscriptions'>['data'][number];

const TONES = { green: 'good', blue: 'accent', yellow: 'warning', red: 'high', gray: 'neutral' } as const;

export const StateBadge = ({ state }: { state: { name: string; color: keyof typeof TONES } }): ReactNode => (
  <Badge tone={TONES[state.color]}>{state.name}</Badge>
);
