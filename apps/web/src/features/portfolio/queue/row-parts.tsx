import { plural } from '@foreshore/shared/text';
import { AlarmClock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '../../../api/types.ts';
import { Badge, KevChip } from '../../../ui/chips.tsx';
import { formatCount, formatDate } from '../../../ui/format.ts';
import { Muted } from '../../../ui/text.tsx';
import { DueDate } from '../../issues/issue-badges.tsx';

export type RowDetail = Output<'desk', 'row'>;

export interface RowProps {
  row: NonNullable<RowDetail['row']>;
}

export function RowBadges({ row: { kevCount, newCount, jiraIssueUrl, snoozedUntil } }: RowProps): ReactNode {
  return (
    <>
      {kevCount > 0 && <KevChip />}
      {newCount > 0 && (
        <Badge tone="accent" hint={`${plural(newCount, 'issue')} found in the last week`}>
          New
        </Badge>
      )}
      {jiraIssueUrl && <Badge hint="It has a ticket">Ticket</Badge>}
      {snoozedUntil && (
        <Badge icon={AlarmClock} hint="It comes back then, or when it gets worse">
          Until {formatDate(snoozedUntil)}
        </Badge>
      )}
    </>
  );
}

export function Assignees({ row: { assignees, unassignedCount } }: RowProps): ReactNode {
  if (assignees.length === 0) return <Muted>Nobody</Muted>;
  const text = [
    ...assignees.map(({ email }) => email),
    ...(unassignedCount > 0 ? [`${formatCount(unassignedCount)} unassigned`] : []),
  ].join(', ');
  return <span title={text}>{text}</span>;
}

export const RowDueDate = ({ row: { dueAt, overdueCount } }: RowProps): ReactNode => (
  <DueDate issue={{ dueAt, isOverdue: overdueCount > 0, status: { id: 'open', name: 'Open' } }} />
);
