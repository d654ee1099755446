import { OWN_SOURCE } from '@foreshore/shared/schemas/issues';
import { Stack } from '@mui/material';
import type { ComponentProps, ReactNode } from 'react';
import { useCan } from '../../../api/session.ts';
import { Badge } from '../../../ui/chips.tsx';
import { Row } from '../../../ui/layout.tsx';
import { Mono, Muted, RelativeTime } from '../../../ui/text.tsx';
import { FindingActions } from '../imports/finding-actions.tsx';
import type { IssueDetail } from './retest.tsx';

const STATES: Record<IssueDetail['sightings'][number]['state'], [ComponentProps<typeof Badge>['tone'], string]> = {
  present: ['bad', 'Still there'],
  unknown: ['warning', 'Could not check'],
  absent: ['good', 'Gone'],
  withdrawn: ['neutral', 'Withdrawn'],
};

/** How the issue stands in each place where it has been seen. */
export function Sightings({ sightings }: Pick<IssueDetail, 'sightings'>): ReactNode {
  const mayEdit = useCan()('update', 'Issue');
  return (
    <Stack component="ul" aria-label="Places" spacing={1} sx={{ m: 0, p: 0, listStyle: 'none' }}>
      {sightings.map(({ place, probe, state, reason, checkedAt, source, findingId }, index) => (
        <li key={findingId ?? index}>
          <Row>
            <Mono>{place}</Mono>
            <Badge tone={STATES[state][0]}>{STATES[state][1]}</Badge>
          </Row>
          {reason && <div>{reason}</div>}
          <Muted sx={{ fontSize: 12 }}>
            {source === OWN_SOURCE ? probe : `${source}: ${probe}`} · <RelativeTime value={checkedAt} />
          </Muted>
          {findingId && mayEdit && <FindingActions id={findingId} />}
        </li>
      ))}
    </Stack>
  );
}
