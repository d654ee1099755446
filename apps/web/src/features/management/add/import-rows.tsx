import type { ImportedRow, ImportResult } from '@foreshore/shared/schemas/imports';
import type { ReactNode } from 'react';
import { Badge } from '../../../ui/chips.tsx';
import type { Column } from '../../../ui/table/index.ts';
import { Mono, Unknown } from '../../../ui/text.tsx';
import { AssetName } from '../../../widgets/asset-name.tsx';
import { ImportTable } from '../../../widgets/import-table.tsx';

const STATUSES = ['new', 'existing', 'duplicate', 'refused'] as const;
const NAMES = { new: 'New', existing: 'Already there', duplicate: 'Duplicate', refused: 'Refused' };
const TONES = { new: 'accent', existing: 'neutral', duplicate: 'neutral', refused: 'bad' } as const;

const COLUMNS: Column<ImportedRow>[] = [
  { header: 'Row', width: 64, cell: ({ sheet, row }) => <span title={sheet ?? undefined}>{row}</span> },
  { header: 'In the list', width: 230, cell: ({ text }) => <Mono title={text}>{text}</Mono> },
  {
    header: 'Read as',
    width: 230,
    cell: ({ type, value }) => (type && value ? <AssetName asset={{ type, value }} /> : <Unknown />),
  },
  { header: 'Result', width: 116, cell: ({ status }) => <Badge tone={TONES[status]}>{NAMES[status]}</Badge> },
  { header: 'Reason', cell: ({ reason }) => <span style={{ whiteSpace: 'normal' }}>{reason}</span> },
];

export function ImportRows({ result, actions }: { result: ImportResult; actions: ReactNode }): ReactNode {
  return (
    <ImportTable
      label="Rows of the import"
      columns={COLUMNS}
      rows={result.rows}
      statuses={STATUSES}
      nameOf={(status) => NAMES[status]}
      counts={result.counts}
      size={100}
      actions={actions}
    />
  );
}
