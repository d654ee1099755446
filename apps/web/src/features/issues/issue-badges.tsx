import { ISSUE_STATUSES, OWN_SOURCE, QUERY_SOURCE } from '@foreshore/shared/schemas/issues';
import { CloudOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Issue } from '../../api/types.ts';
import { Badge, KevChip } from '../../ui/chips.tsx';
import { formatDate } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { Truncated, Unknown } from '../../ui/text.tsx';

export const CONFIDENCE_TEXT: Record<Issue['confidence'], string> = {
  confirmed: 'Confirmed: seen directly',
  version: 'By version: it is in the affected range',
  possible: "Possible: the distribution's patch level is hidden",
};

const SOURCE_LABELS = new Map([
  [OWN_SOURCE, 'Our scanner'],
  [QUERY_SOURCE, 'Saved query'],
]);

export const sourceLabel = (source: string): string => SOURCE_LABELS.get(source) ?? source;

type Standing = Pick<Issue, 'status' | 'isPossiblyFixed' | 'acceptedUntil' | 'requestedStatus'>;

export function StatusBadge({ issue }: { issue: Standing }): ReactNode {
  const { status, isPossiblyFixed, acceptedUntil, requestedStatus } = issue;
  if (requestedStatus) {
    const hint = `${status.name} until the provider approves: ${ISSUE_STATUSES[requestedStatus].toLowerCase()}`;
    return (
      <Badge tone="warning" hint={hint}>
        To approve
      </Badge>
    );
  }
  if (status.id === 'open')
    return isPossiblyFixed ? (
      <Badge hint="Open, but not detected for 7 days">Possibly fixed</Badge>
    ) : (
      <Badge>{status.name}</Badge>
    );
  return (
    <Badge
      tone={status.id === 'fixed' ? 'good' : 'neutral'}
      hint={acceptedUntil ? `Until ${formatDate(acceptedUntil)}` : undefined}
    >
      {status.name}
    </Badge>
  );
}

export const UnreachableBadge = (): ReactNode => (
  <Badge
    tone="warning"
    icon={CloudOff}
    hint="The last attempt to check it again did not get through, or could not tell"
  >
    Unreachable
  </Badge>
);

export function DueDate({
  issue: { dueAt, isOverdue, status },
}: {
  issue: Pick<Issue, 'dueAt' | 'isOverdue' | 'status'>;
}): ReactNode {
  if (!dueAt || status.id !== 'open') return <Unknown />;
  return isOverdue ? (
    <Badge tone="bad" hint={`It was due on ${formatDate(dueAt)}`}>
      Overdue
    </Badge>
  ) : (
    formatDate(dueAt)
  );
}

export function IssueName({ issue }: { issue: Issue }): ReactNode {
  return (
    <Row>
      <Truncated title={issue.name} sx={{ fontWeight: 500 }}>
        {issue.name}
      </Truncated>
      {issue.kev && <KevChip />}
      {issue.confidence === 'possible' && <Badge hint={CONFIDENCE_TEXT.possible}>Possible</Badge>}
      {issue.source !== OWN_SOURCE && <Badge hint="The source that reported it">{sourceLabel(issue.source)}</Badge>}
      {issue.isUnreachable && <UnreachableBadge />}
      {issue.ticketKey && <Badge hint="Its ticket">{issue.ticketKey}</Badge>}
      {issue.isNew && issue.status.id === 'open' && <Badge tone="accent">New</Badge>}
    </Row>
  );
}
