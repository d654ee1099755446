import { slicePage } from '@foreshore/shared/schemas/common';
import {
  FINDING_FORMATS,
  FINDING_STATUSES,
  type FindingRow,
  MAX_LISTED_FINDINGS,
} from '@foreshore/shared/schemas/findings';
import { plural } from '@foreshore/shared/text';
import { Alert, AlertTitle } from '@mui/material';
import type { ReactNode } from 'react';
import type { Output } from '../../../api/types.ts';
import { Badge, SeverityChip } from '../../../ui/chips.tsx';
import { formatCount, formatDateTime } from '../../../ui/format.ts';
import { LocalParams } from '../../../ui/param-store.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Mono } from '../../../ui/text.tsx';
import { ImportTable } from '../../../widgets/import-table.tsx';
import { describeCounts, STATUSES } from './statuses.ts';

export type ImportResult = Output<'findings', 'importFile'>;

const mono = (text: string): ReactNode => <Mono title={text}>{text}</Mono>;

const FINDING_COLUMNS: Column<FindingRow>[] = [
  {
    header: 'Result',
    width: 120,
    cell: ({ status, reason }) => (
      <Badge tone={STATUSES[status].tone} hint={reason ?? STATUSES[status].hint}>
        {STATUSES[status].label}
      </Badge>
    ),
  },
  { header: 'Severity', width: 100, cell: ({ rating }) => <SeverityChip rating={rating} /> },
  { header: 'Finding', cell: ({ name }) => <span title={name}>{name}</span> },
  { header: 'CVE', width: 150, cell: ({ cveId }) => cveId },
  { header: 'Where', width: 300, cell: ({ target }) => mono(target) },
];

const LEFT_OUT_COLUMNS: Column<ImportResult['leftOut'][number]>[] = [
  { header: 'Left out', width: 260, cell: ({ target }) => mono(target) },
  { header: 'Reason', cell: ({ reason }) => <span title={reason}>{reason}</span> },
  { header: 'Findings', width: 90, align: 'right', cell: ({ findings }) => formatCount(findings) },
];

function Summary({ result }: { result: ImportResult }): ReactNode {
  const { dryRun, counts, assetsAdded, format, source, scannedAt, notes, leftOut } = result;
  const sentences = [
    `${FINDING_FORMATS[format]} of ${formatDateTime(scannedAt)}, as the source "${source}".`,
    assetsAdded > 0 && `It ${dryRun ? 'would add' : 'added'} ${plural(assetsAdded, 'asset')}, counting open ports.`,
    ...notes,
    Math.max(...Object.values(counts)) > MAX_LISTED_FINDINGS &&
      `The first ${formatCount(MAX_LISTED_FINDINGS)} of each result are listed.`,
  ];
  return (
    <Alert severity={leftOut.length > 0 ? 'warning' : 'info'}>
      <AlertTitle>
        {dryRun ? 'Preview' : 'Imported'}: {describeCounts(counts)}
      </AlertTitle>
      {sentences.filter(Boolean).join(' ')}
    </Alert>
  );
}

function Findings({ result, actions }: { result: ImportResult; actions: ReactNode }): ReactNode {
  const rows = FINDING_STATUSES.flatMap((status) => result.rows.filter((row) => row.status === status));
  return (
    <ImportTable
      label="Findings of the import"
      columns={FINDING_COLUMNS}
      rows={rows}
      statuses={FINDING_STATUSES}
      nameOf={(status) => STATUSES[status].label}
      counts={result.counts}
      size={25}
      actions={actions}
    />
  );
}

function LeftOut({ leftOut }: Pick<ImportResult, 'leftOut'>): ReactNode {
  const paging = usePaging({ size: 25 });
  const query = { data: slicePage(leftOut, paging), error: null, refetch: () => {} };
  return <DataTable label="Outside the scope" columns={LEFT_OUT_COLUMNS} query={query} paging={paging} />;
}

export const UploadResult = ({ result, actions }: { result: ImportResult; actions: ReactNode }): ReactNode => (
  <>
    <Summary result={result} />
    <LocalParams>
      <Findings result={result} actions={actions} />
    </LocalParams>
    {result.leftOut.length > 0 && (
      <LocalParams>
        <LeftOut leftOut={result.leftOut} />
      </LocalParams>
    )}
  </>
);
