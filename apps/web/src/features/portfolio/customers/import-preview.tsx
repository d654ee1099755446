import { type CustomerImport, REPORT_FREQUENCIES } from '@foreshore/shared/schemas/customers';
import { plural } from '@foreshore/shared/text';
import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { type Column, DataTable } from '../../../ui/table/index.ts';
import { Mono, Muted } from '../../../ui/text.tsx';

type Line = CustomerImport['rows'][number];

const SHOWN_ROWS = 200;

const text = (header: string, width: number | undefined, read: (line: Line) => string | undefined): Column<Line> => ({
  header,
  width,
  cell: (line) => <span title={read(line)}>{read(line)}</span>,
});

function rescansOf({ rescanDays }: Line): string | undefined {
  if (rescanDays === undefined) return undefined;
  return rescanDays === 0 ? 'Never' : plural(rescanDays, 'day');
}

const PLACE: Column<Line>[] = [
  { header: 'Row', width: 56, cell: ({ line }) => line },
  text('Customer', 170, ({ customer }) => customer),
  { header: 'Root', width: 170, cell: ({ root }) => <Mono>{root}</Mono> },
];

const DETAILS: [keyof Line, Column<Line>][] = [
  ['tier', text('Tier', 90, ({ tier }) => tier)],
  ['contacts', text('Contacts', 170, ({ contacts }) => contacts?.join(', '))],
  ['authorisedBy', text('Authorised by', 130, ({ authorisedBy }) => authorisedBy)],
  ['contractReference', text('Contract', 100, ({ contractReference }) => contractReference)],
  ['endDate', text('End date', 106, ({ endDate }) => endDate)],
  ['reportEvery', text('Report', 90, ({ reportEvery }) => reportEvery && REPORT_FREQUENCIES[reportEvery])],
  ['rescanDays', text('Scan every', 96, rescansOf)],
  ['externalId', text('External id', 100, ({ externalId }) => externalId)],
];

function summaryOf(preview: CustomerImport, refusedCount: number): string {
  const { customersAdded, customersUpdated, rootsAdded, rootsApproved } = preview;
  return [
    `This adds ${plural(customersAdded, 'customer')} and ${plural(rootsAdded, 'root asset')}.`,
    customersUpdated > 0 && `It updates ${plural(customersUpdated, 'customer')}.`,
    rootsApproved > 0 && `It approves ${plural(rootsApproved, 'root asset')} for scanning.`,
    refusedCount > 0 && `It leaves out ${plural(refusedCount, 'entry', 'entries')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function ImportPreview({ preview }: { preview: CustomerImport }): ReactNode {
  const { rows, unusedColumns } = preview;
  const refused = rows.filter(({ problem }) => problem);
  const sound = rows.filter(({ problem }) => !problem);
  const details = DETAILS.filter(([field]) => sound.some((line) => line[field] !== undefined));
  return (
    <>
      <Alert severity={refused.length > 0 ? 'warning' : 'info'}>{summaryOf(preview, refused.length)}</Alert>
      {unusedColumns.length > 0 && (
        <Alert severity="warning">These columns are not used: {unusedColumns.join(', ')}.</Alert>
      )}
      {refused.length > 0 && (
        <DataTable
          label="Left out"
          columns={[...PLACE, text('Left out because', undefined, ({ problem }) => problem ?? undefined)]}
          rows={refused.slice(0, SHOWN_ROWS)}
        />
      )}
      {sound.length > 0 && (
        <DataTable
          label="Preview"
          columns={[...PLACE, ...details.map(([, column]) => column)]}
          rows={sound.slice(0, SHOWN_ROWS)}
        />
      )}
      {Math.max(refused.length, sound.length) > SHOWN_ROWS && <Muted>The first {SHOWN_ROWS} are shown.</Muted>}
    </>
  );
}
