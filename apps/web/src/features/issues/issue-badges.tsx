import type { ReactNode } from 'react';
import type { Issue } from '../../api/types.ts';
import { Badge, KevChip } from '../../ui/chips.tsx';
import { formatDate } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { Truncated } from '../../ui/text.tsx';

export const CONFIDENCE_TEXT: Record<Issue['confidence'], string> = {
  confirmed: 'Confirmed: seen directly',
  version: 'By version: it is in the affected range',
  possible: "Possible: the distribution's patch level is hidden",
};

export function StatusBadge({ issue }: { issue: Pick<Issue, 'status' | 'isPossiblyFixed'> }): ReactNode {
  if (issue.status.id === 'open' && issue.isPossiblyFixed)
    return <Badge hint="Not detected for 7 days">Possibly fixed</Badge>;
  return <Badge tone={issue.status.id === 'fixed' ? 'good' : 'neutral'}>{issue.status.name}</Badge>;
}

export function IssueName({ issue }: { issue: Issue }): ReactNode {
  return (
    <Row>
      <Truncated title={issue.name} sx={{ fontWeight: 500 }}>
        {issue.name}
      </Truncated>
      {issue.kev && <KevChip />}
      {issue.confidence === 'possible' && <Badge hint={CONFIDENCE_TEXT.possible}>Possible</Badge>}
      {formatDate(issue.createdAt) === formatDate(issue.lastSeenAt) && <Badge tone="accent">New</Badge>}
    </Row>
  );
}
