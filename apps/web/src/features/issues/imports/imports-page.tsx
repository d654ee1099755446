import { FINDING_FORMATS, type FindingSource } from '@foreshore/shared/schemas/findings';
import { Button, Link } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { FileUp, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import type { Output } from '../../../api/types.ts';
import { Badge } from '../../../ui/chips.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Link as RouterLink } from '../../../ui/link.tsx';
import { RemoveAction } from '../../../ui/remove-action.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { RelativeTime, Unknown } from '../../../ui/text.tsx';
import { IssuesPage } from '../issues-page.tsx';
import { listLink } from '../lists.ts';
import { FindingModal } from './finding-modal.tsx';
import { describeCounts, IMPORTS_PATH } from './statuses.ts';

const FORMATS: Partial<Record<string, string>> = FINDING_FORMATS;

const SOURCE_COLUMNS: Column<FindingSource>[] = [
  {
    header: 'Source',
    cell: ({ source }) => (
      <Link component={RouterLink} to={listLink('all', '', { source })}>
        {source}
      </Link>
    ),
  },
  { header: 'Issues it reports', width: 140, align: 'right', cell: ({ issuesCount }) => formatCount(issuesCount) },
];

const IMPORT_COLUMNS: Column<Output<'findings', 'imports'>['data'][number]>[] = [
  { header: 'File', width: 200, cell: ({ fileName, format }) => fileName || FORMATS[format] },
  { header: 'Source', width: 130, cell: ({ source }) => source },
  {
    header: 'Result',
    cell: ({ counts }) =>
      counts ? (
        <span title={describeCounts(counts)}>{describeCounts(counts)}</span>
      ) : (
        <Badge tone="warning" hint="It is being loaded, or was cut short. Loading it again completes it.">
          Not finished
        </Badge>
      ),
  },
  { header: 'Scanned', width: 120, cell: ({ scannedAt }) => <RelativeTime value={scannedAt} /> },
  { header: 'Loaded', width: 120, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
  { header: 'By', width: 190, cell: ({ createdBy }) => createdBy?.email ?? <Unknown /> },
];

function Sources(): ReactNode {
  const mayRemove = useCan()('delete', 'Issue');
  const sources = useQuery(trpc.findings.sources.queryOptions()).data;
  const remove = useMutation(
    trpc.findings.removeSource.mutationOptions({
      meta: { success: 'The source has been removed', failure: 'Failed to remove the source' },
    }),
  );
  if (!sources?.length) return null;
  const removal = ({ source }: FindingSource): ReactNode => (
    <RemoveAction
      name={source}
      consequence="Its findings are withdrawn and its imports forgotten. Issues that something else reports stay open."
      onRemove={() => remove.mutate({ source })}
    />
  );
  return (
    <DataTable
      label="Sources"
      columns={SOURCE_COLUMNS}
      rows={sources}
      rowId={({ source }) => source}
      rowActions={mayRemove ? removal : undefined}
    />
  );
}

export default function ImportsPage(): ReactNode {
  const mayAdd = useCan()('add', 'Issue');
  const paging = usePaging();
  const [isAdding, setAdding] = useState(false);
  const actions = mayAdd && (
    <>
      <Button startIcon={<Plus />} onClick={() => setAdding(true)}>
        Add finding
      </Button>
      <Button variant="contained" startIcon={<FileUp />} component={RouterLink} to={`${IMPORTS_PATH}/new`}>
        Import
      </Button>
    </>
  );
  return (
    <IssuesPage actions={actions}>
      <Sources />
      <DataTable
        label="Imported files"
        columns={IMPORT_COLUMNS}
        query={useQuery(trpc.findings.imports.queryOptions(paging, LIST))}
        paging={paging}
        empty={
          <EmptyState icon={FileUp} title="No file has been imported">
            Findings from nmap, nuclei, Nessus, SARIF and penetration tests become issues beside Foreshore's own.
          </EmptyState>
        }
      />
      {isAdding && <FindingModal onClose={() => setAdding(false)} />}
    </IssuesPage>
  );
}
