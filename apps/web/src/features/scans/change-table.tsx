import { CHANGE_SUBJECTS, type ChangeKind, CHANGES, type ChangeSubject } from '@foreshore/shared/schemas/changes';
import { useQuery } from '@tanstack/react-query';
import { Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import type { Input, Output } from '../../api/types.ts';
import { Badge, KevChip, SeverityChip } from '../../ui/chips.tsx';
import { useDrawer } from '../../ui/drawer/index.ts';
import { ChoiceFilter, DateRangeFilter } from '../../ui/filters/index.ts';
import { withLocalDates } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted, RelativeTime, Truncated } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { HostLabel } from '../../widgets/host-label.tsx';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';

type Change = Output<'changes', 'list'>['data'][number];

const ICONS = { appeared: Plus, gone: Minus, changed: Pencil };

function What({ change: { issue, text: told } }: { change: Change }): ReactNode {
  const text = withLocalDates(told);
  if (!issue) return <span title={text}>{text}</span>;
  return (
    <Row>
      <SeverityChip rating={issue.rating} />
      {issue.kev && <KevChip />}
      <Truncated title={`${issue.name}: ${text}`}>
        {issue.name} <Muted>· {text}</Muted>
      </Truncated>
    </Row>
  );
}

export const CHANGE_COLUMNS: Column<Change>[] = [
  {
    header: 'Change',
    width: 116,
    cell: ({ change }) => (
      <Badge icon={ICONS[change]} tone={change === 'appeared' ? 'accent' : 'neutral'}>
        {CHANGES[change]}
      </Badge>
    ),
  },
  { header: 'Asset', width: 280, cell: (change) => <HostLabel {...change} /> },
  { header: 'What', cell: (change) => <What change={change} /> },
  { header: 'By', width: 170, isOptional: true, cell: ({ actor }) => actor?.email ?? <Muted>The scanner</Muted> },
  { header: 'When', width: 128, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

export function useChangeFilter(): Pick<Input<'changes', 'summary'>, 'change' | 'subject' | 'start' | 'end'> {
  const params = useViewParams();
  return {
    change: params.list('change', Object.keys(CHANGES) as ChangeKind[]),
    subject: params.list('subject', Object.keys(CHANGE_SUBJECTS) as ChangeSubject[]),
    start: params.number('start'),
    end: params.number('end'),
  };
}

export const ChangeKindFilters = (): ReactNode => (
  <>
    <ChoiceFilter isMultiple name="subject" label="Subject" options={CHANGE_SUBJECTS} />
    <ChoiceFilter isMultiple name="change" label="Change" options={CHANGES} />
  </>
);

export function ChangeTable({
  scope,
  isInDrawer,
}: {
  scope?: Input<'changes', 'summary'>;
  isInDrawer?: boolean;
}): ReactNode {
  const drawer = useDrawer();
  const params = useViewParams();
  const paging = usePaging();
  const filter = { ...useChangeFilter(), rootAssetID: params.list('rootAssetID'), ...scope };
  return (
    <DataTable
      label={isInDrawer ? 'Changes of a scan' : 'Changes'}
      columns={isInDrawer ? CHANGE_COLUMNS.slice(0, 3) : CHANGE_COLUMNS}
      query={useQuery(trpc.changes.list.queryOptions({ ...filter, ...paging }, LIST))}
      paging={paging}
      filters={
        <>
          {!isInDrawer && <DateRangeFilter name={['start', 'end']} label="Period" />}
          <ChangeKindFilters />
          {!isInDrawer && <RootFilter />}
        </>
      }
      onOpen={({ issue, asset }) => (issue ? drawer.open('issue', issue.id) : drawer.open('asset', asset.id))}
      onExport={() => downloadCsv('/changes', filter)}
      empty={<NothingYet title="Nothing changed" />}
    />
  );
}
