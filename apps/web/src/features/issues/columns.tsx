import { hostLabel } from '@foreshore/shared/hostnames';
import type { ReactNode } from 'react';
import type { Issue } from '../../api/types.ts';
import { SeverityChip } from '../../ui/chips.tsx';
import { formatPercent } from '../../ui/format.ts';
import type { Column } from '../../ui/table/index.ts';
import { Mono, RelativeTime, Unknown } from '../../ui/text.tsx';
import { HostLabel } from '../../widgets/host-label.tsx';
import { DueDate, IssueName, sourceLabel, StatusBadge } from './issue-badges.tsx';

export const SEVERITY: Column<Pick<Issue, 'severity'>> = {
  header: 'Severity',
  sort: '-severity',
  width: 108,
  cell: ({ severity }) => <SeverityChip {...severity} />,
};

export const EPSS: Column<Pick<Issue, 'epss'>> = {
  header: 'EPSS',
  sort: '-epss',
  width: 76,
  align: 'right',
  cell: ({ epss }) => (epss ? formatPercent(epss.score) : <Unknown />),
};

export const LAST_SEEN: Column<Pick<Issue, 'lastSeenAt'>> = {
  header: 'Last seen',
  sort: '-lastSeenAt',
  width: 120,
  cell: ({ lastSeenAt }) => <RelativeTime value={lastSeenAt} />,
};

const mono = (text: string): ReactNode => <Mono title={text}>{text}</Mono>;

/** The location tells apart the issues of one kind on one asset. A URL already names the asset. */
function placeOf({ asset, hostnames, targets: [target = ''] }: Issue): string {
  if (target.includes(asset.value))
    return hostLabel({ ...asset, value: target }, asset.type === 'domain' ? [] : hostnames);
  return `${hostLabel(asset, hostnames)} ${asset.value.endsWith(target.replace('port ', ':')) ? '' : target}`;
}

const NAME: Column<Issue> = { header: 'Issue', sort: 'name', cell: (issue) => <IssueName issue={issue} /> };
const ASSET: Column<Issue> = { header: 'Asset', sort: 'asset', width: 320, cell: (issue) => <HostLabel {...issue} /> };
const PLACE: Column<Issue> = {
  ...ASSET,
  width: 260,
  cell: (issue) => <Mono title={placeOf(issue)}>{placeOf(issue).replace(/^https:\/\//, '')}</Mono>,
};
const TARGET: Column<Issue> = { header: 'Where', cell: ({ targets }) => mono(targets.join(' ')) };
const STATUS: Column<Issue> = {
  header: 'Status',
  sort: 'status',
  width: 122,
  cell: (issue) => <StatusBadge issue={issue} />,
};

export const COLUMNS: Record<'page' | 'drawer' | 'affected', Column<Issue>[]> = {
  page: [
    SEVERITY,
    NAME,
    PLACE,
    EPSS,
    STATUS,
    { header: 'Due', sort: 'dueAt', width: 112, cell: (issue) => <DueDate issue={issue} /> },
    { header: 'Source', width: 150, isOptional: true, cell: ({ sources }) => sources.map(sourceLabel).join(', ') },
    { header: 'Assignee', width: 150, isOptional: true, cell: ({ assignee }) => assignee?.email ?? <Unknown /> },
    {
      header: 'Last comment',
      isOptional: true,
      cell: ({ note }) => (note ? <span title={note}>{note}</span> : <Unknown />),
    },
    {
      header: 'First seen',
      sort: '-createdAt',
      width: 120,
      isOptional: true,
      cell: ({ createdAt }) => <RelativeTime value={createdAt} />,
    },
    { ...LAST_SEEN, width: 108 },
  ],
  drawer: [SEVERITY, NAME, { ...PLACE, width: 290 }, EPSS],
  affected: [ASSET, TARGET, STATUS, LAST_SEEN],
};
