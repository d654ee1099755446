import { RATINGS } from '@foreshore/shared/severity';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import type { Input, Issue } from '../../api/types.ts';
import { SeverityChip } from '../../ui/chips.tsx';
import { useDrawer } from '../../ui/drawer/index.ts';
import { ChoiceFilter, DateRangeFilter, SearchFilter, TextFilter, ToggleFilter } from '../../ui/filters/index.ts';
import { capitalised, daysAgo, formatCount, formatPercent } from '../../ui/format.ts';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Mono, RelativeTime, Unknown } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { IssueName, StatusBadge } from './issue-badges.tsx';
import { MarkAs } from './mark-as.tsx';

const PRESETS = { 7: 'Last 7 days', 30: 'Last 30 days', 90: 'Last 90 days', all: 'Any time' };

const COLUMNS: Column<Issue>[] = [
  { header: 'Severity', sort: '-severity', width: 112, cell: ({ severity }) => <SeverityChip {...severity} /> },
  { header: 'Issue', sort: 'name', cell: (issue) => <IssueName issue={issue} /> },
  { header: 'Asset', sort: 'asset', width: 220, cell: ({ asset }) => <Mono title={asset.value}>{asset.value}</Mono> },
  {
    header: 'EPSS',
    sort: '-epss',
    width: 84,
    align: 'right',
    cell: ({ epss }) => (epss ? formatPercent(epss.score) : <Unknown />),
  },
  { header: 'Status', width: 120, cell: (issue) => <StatusBadge issue={issue} /> },
  {
    header: 'First seen',
    sort: '-createdAt',
    width: 124,
    isOptional: true,
    cell: ({ createdAt }) => <RelativeTime value={createdAt} />,
  },
  {
    header: 'Last seen',
    sort: '-lastSeenAt',
    width: 124,
    cell: ({ lastSeenAt }) => <RelativeTime value={lastSeenAt} />,
  },
];

interface Props {
  label: string;
  /** What the list is limited to, whatever the user's filters. */
  scope: Input<'issues', 'list'>;
  isInDrawer?: boolean;
}

export function IssueTable({ label, scope, isInDrawer }: Props): ReactNode {
  const can = useCan();
  const drawer = useDrawer();
  const params = useViewParams();
  const columns = COLUMNS.filter(({ header }) => !isInDrawer || (header !== 'Status' && header !== 'Last seen'));
  const paging = usePaging({ orderBy: '-severity', columns });
  const usualPreset = isInDrawer ? 'all' : '7';
  const preset = params.oneOf('lastSeenPreset', Object.keys(PRESETS)) ?? usualPreset;
  const atAnyTime = {
    nameIncludes: params.text('nameIncludes'),
    nameExact: params.text('nameExact'),
    rating: params.list('rating', RATINGS),
    isKev: params.flag('kev'),
    rootAssetID: params.list('rootAssetID'),
    createdAtGte: params.number('createdAtGte'),
    createdAtLte: params.number('createdAtLte'),
    lastSeenAtLte: params.number('lastSeenAtLte'),
    ...scope,
  };
  const lastSeenAtGte = params.number('lastSeenAtGte') ?? (preset === 'all' ? undefined : daysAgo(Number(preset)));
  const query = useQuery(trpc.issues.list.queryOptions({ ...atAnyTime, lastSeenAtGte, ...paging }, LIST));
  const all = useQuery(
    trpc.issues.list.queryOptions({ ...atAnyTime, size: 1 }, { enabled: lastSeenAtGte !== undefined }),
  );
  const hidden =
    lastSeenAtGte && all.data && query.data ? all.data.pagination.totalItems - query.data.pagination.totalItems : 0;

  return (
    <DataTable
      label={label}
      columns={columns}
      query={query}
      paging={paging}
      onOpen={({ id }) => drawer.open('issue', id)}
      selectsIdsOnly
      bulkActions={can('update', 'Issue') && (({ ids, clear }) => <MarkAs ids={ids} onDone={clear} />)}
      empty={<NothingYet title="No issues here" />}
      filters={
        <>
          <SearchFilter name="nameIncludes" label="Search by name or CVE" />
          {params.text('nameExact') && <TextFilter name="nameExact" label="Name" />}
          <ChoiceFilter
            isMultiple
            name="rating"
            label="Severity"
            options={RATINGS.map((rating) => [rating, capitalised(rating)])}
          />
          <ToggleFilter name="kev" label="KEV only" />
          {!isInDrawer && <RootFilter />}
          <DateRangeFilter name="createdAt" label="First seen" />
          <ChoiceFilter
            name="lastSeenPreset"
            label="Last seen"
            options={PRESETS}
            fallback={usualPreset}
            note={hidden > 0 ? `${formatCount(hidden)} hidden` : undefined}
          />
        </>
      }
    />
  );
}
