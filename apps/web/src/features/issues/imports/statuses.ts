import { FINDING_STATUSES, type FindingCounts, type FindingStatus } from '@foreshore/shared/schemas/findings';
import type { ComponentProps } from 'react';
import type { Badge } from '../../../ui/chips.tsx';
import { formatCount } from '../../../ui/format.ts';

export const IMPORTS_PATH = '/issues/imports';

export const STATUSES: Record<
  FindingStatus,
  { label: string; tone: ComponentProps<typeof Badge>['tone']; hint: string }
> = {
  new: { label: 'New', tone: 'accent', hint: 'It opens an issue' },
  merged: { label: 'Merged', tone: 'accent', hint: 'It joins an issue that something else has reported' },
  reopened: { label: 'Reopened', tone: 'warning', hint: 'It had been found gone' },
  closed: { label: 'Closed', tone: 'good', hint: 'This scan looked for it and did not find it' },
  existing: { label: 'Already there', tone: 'neutral', hint: 'This source has reported it before' },
  duplicate: { label: 'Duplicate', tone: 'neutral', hint: 'The file has it more than once' },
  outdated: { label: 'Outdated', tone: 'neutral', hint: 'A later scan has looked there since' },
  refused: { label: 'Left out', tone: 'bad', hint: "It is outside this tenant's scope" },
};

/** Such as "3 new, 1 closed". */
export const describeCounts = (counts: FindingCounts): string =>
  FINDING_STATUSES.filter((status) => counts[status] > 0)
    .map((status) => `${formatCount(counts[status])} ${STATUSES[status].label.toLowerCase()}`)
    .join(', ') || 'No findings';
