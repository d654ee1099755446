import type { SourceState as State } from '@foreshore/shared/schemas/sources';
import type { ReactNode } from 'react';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { formatDateTime } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { Truncated } from '../../ui/text.tsx';
import type { ToneName } from '../../ui/theme/colours.ts';

export type Source = Output<'sources', 'list'>['data'][number];

const STATES: Record<State, [label: string, tone: ToneName]> = {
  off: ['Off', 'neutral'],
  'needs-key': ['Needs a key', 'neutral'],
  untried: ['Not asked yet', 'neutral'],
  ok: ['Working', 'good'],
  failed: ['Failed', 'bad'],
  limited: ['Rate limited', 'medium'],
  'budget-spent': ['Budget spent', 'medium'],
};

function noteOn({ state, problem, pausedUntil, restriction }: Source): string | null {
  if (pausedUntil) return `Until ${formatDateTime(pausedUntil)}. ${problem ?? ''}`;
  return state === 'off' ? restriction : problem;
}

export function SourceState({ source }: { source: Source }): ReactNode {
  const [label, tone] = STATES[source.state];
  const note = noteOn(source) ?? undefined;
  return (
    <Row>
      <Badge tone={tone}>{label}</Badge>
      <Truncated title={note} sx={{ color: 'text.secondary' }}>
        {note}
      </Truncated>
    </Row>
  );
}
