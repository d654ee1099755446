import { Table } from '@mui/material';
import type { ReactNode } from 'react';
import { colour, HAIRLINE } from '../theme/colours.ts';
import { PHONE } from '../theme/phone.ts';
import { useWidths } from './use-widths.ts';

const WITH_BADGES = '& td :has(> [data-truncated] ~ [data-badge])';

/** A badge that has no room beside a name wraps out of sight. A sentence is cut sooner, so that its badges show. */
const BADGES_GIVE_WAY = {
  [WITH_BADGES]: { flexWrap: 'wrap', alignContent: 'start', rowGap: '20px', height: 20, overflow: 'hidden' },
  [`${WITH_BADGES} > [data-truncated]`]: { flex: '1 1 20ch', maxWidth: 'max-content', lineHeight: '20px' },
  [`${WITH_BADGES} > [data-truncated]:has([data-host])`]: {
    flexBasis: 'auto',
    maxWidth: 'calc(100% - 22px)',
    flexGrow: 0,
  },
};

const AS_CARDS = {
  '&, & thead, & tbody': { display: 'block' },
  '& tr': {
    position: 'relative',
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '4px 14px',
    px: 1.5,
    py: 1,
  },
  '& tr:has(> .control:first-of-type)': { pl: 5.5 },
  '& tr:has(> td.control:last-of-type)': { pr: 6 },
  '& tbody tr:not(:last-child), & thead tr': { borderBottom: HAIRLINE },
  // The box that selects all takes no room, and may be alone in its row.
  '& thead tr': { minHeight: 38, bgcolor: colour.subtle },
  '& thead:not(:has([role=button], input)), & th:not(:has([role=button], input))': { display: 'none' },
  '& td, & th': {
    position: 'static',
    display: 'block',
    width: 'auto !important',
    maxWidth: '100%',
    height: 'auto',
    p: 0,
    border: 0,
    textAlign: 'left',
    whiteSpace: 'normal',
    overflowWrap: 'anywhere',
  },
  '& td[data-label]': { display: 'flex', flexDirection: 'row', alignItems: 'center', gap: '5px', fontSize: 12 },
  '& td[data-label]::before': { content: 'attr(data-label)', flexShrink: 0, color: colour.muted },
  '& td[data-main]': { order: -1, flexBasis: '100%' },
  '& td:empty, & td:has(> [data-unknown]:only-child)': { display: 'none' },
  '& td [data-truncated]': { whiteSpace: 'normal' },
  [WITH_BADGES]: { height: 'auto', rowGap: '4px' },
  '& .control': { position: 'absolute', top: 4, right: 6, p: 0, overflow: 'visible' },
  '& .control:first-of-type': { right: 'auto', left: 8 },
};

const TABLE = {
  tableLayout: 'fixed',
  '&[data-measuring]': { tableLayout: 'auto', width: 'max-content' },
  '&[data-measuring=bare] [data-truncated]:has([data-host]) ~ [data-badge]': { display: 'none' },
  '& td, & th': { whiteSpace: 'nowrap', overflow: 'hidden', textOverflow: 'ellipsis' },
  '& th': { textOverflow: 'clip' },
  '& .control': { pl: 1, pr: 0, textOverflow: 'clip' },
  '& tbody tr': { scrollMarginTop: 34, outlineOffset: -2 },
  '& tbody tr:last-child td': { borderBottom: 0 },
  '& .MuiTableRow-hover': { cursor: 'pointer' },
  ...BADGES_GIVE_WAY,
  [PHONE]: AS_CARDS,
};

interface Props {
  label: string;
  columns: readonly { width?: number }[];
  children: ReactNode;
}

/** A table whose columns follow what is in them, and whose rows are cards on a phone. */
export function FittedTable({ label, columns, children }: Props): ReactNode {
  return (
    <Table ref={useWidths(columns.map(({ width }) => width))} stickyHeader aria-label={label} sx={TABLE}>
      {children}
    </Table>
  );
}
