import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Ban, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { downloadCsv } from '../../../api/download.ts';
import { useCan } from '../../../api/session.ts';
import type { Output } from '../../../api/types.ts';
import { Badge } from '../../../ui/chips.tsx';
import { confirm } from '../../../ui/confirm.tsx';
import { SearchFilter } from '../../../ui/filters/index.ts';
import { IconAction } from '../../../ui/icon-action.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Mono, RelativeTime, Unknown } from '../../../ui/text.tsx';
import { useViewParams } from '../../../ui/view-params.tsx';
import { LockNotice, useLock } from '../../../widgets/locks.tsx';
import { ManagementPage } from '../management-page.tsx';
import { ExclusionModal, KIND_NAMES } from './exclusion-modal.tsx';

type Exclusion = Output<'exclusions', 'add'>;

const COLUMNS: Column<Exclusion>[] = [
  { header: 'Excluded', sort: 'value', cell: ({ value }) => <Mono title={value}>{value}</Mono> },
  { header: 'Covers', sort: 'kind', width: 200, cell: ({ kind }) => KIND_NAMES[kind] },
  {
    header: 'Matches',
    width: 150,
    cell: ({ hasMatches }) =>
      hasMatches ? (
        'Yes'
      ) : (
        <Badge tone="warning" hint="Check its spelling. It still applies to whatever is found later.">
          Matches nothing
        </Badge>
      ),
  },
  { header: 'Reason', cell: ({ reason }) => (reason ? <span title={reason}>{reason}</span> : <Unknown />) },
  { header: 'Added', sort: '-createdAt', width: 130, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

function Lift({ exclusion: { id, value } }: { exclusion: Exclusion }): ReactNode {
  const remove = useMutation(trpc.exclusions.remove.mutationOptions({ meta: { success: 'Exclusion removed' } }));
  const question = {
    title: `Scan ${value} again?`,
    body: 'The next scan will include it.',
    action: 'Remove exclusion',
  };
  return (
    <IconAction
      label={`Remove the exclusion of ${value}`}
      icon={Trash2}
      onClick={async () => (await confirm(question)) && remove.mutate({ id })}
    />
  );
}

export default function ExclusionsPage(): ReactNode {
  const can = useCan();
  const isLocked = useLock('scope');
  const [isAdding, setAdding] = useState(false);
  const filter = { valueIncludes: useViewParams().text('valueIncludes') };
  const paging = usePaging({ orderBy: '-createdAt', columns: COLUMNS });
  return (
    <ManagementPage description="What must never be scanned, whichever root asset leads to it.">
      <LockNotice lock="scope" />
      <DataTable
        label="Exclusions"
        columns={COLUMNS}
        query={useQuery(trpc.exclusions.list.queryOptions({ ...filter, ...paging }, LIST))}
        paging={paging}
        filters={<SearchFilter name="valueIncludes" label="Search exclusions" />}
        actions={
          !isLocked &&
          can('add', 'ScanMode') && (
            <Button size="small" startIcon={<Plus />} onClick={() => setAdding(true)}>
              Add exclusion
            </Button>
          )
        }
        rowActions={(exclusion) => !isLocked && can('delete', 'ScanMode') && <Lift exclusion={exclusion} />}
        onExport={() => downloadCsv('/exclusions', { ...filter, orderBy: paging.orderBy })}
        empty={
          <EmptyState icon={Ban} title="Nothing is excluded">
            Exclude a name or an address that is yours but must be left alone. It holds within seconds, even during a
            scan.
          </EmptyState>
        }
      />
      {isAdding && <ExclusionModal onClose={() => setAdding(false)} />}
    </ManagementPage>
  );
}
