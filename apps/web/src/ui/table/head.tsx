import { Checkbox, TableCell, TableHead, TableRow, TableSortLabel } from '@mui/material';
import type { ReactNode } from 'react';
import { useViewParams } from '../view-params.tsx';
import type { Column } from './columns.tsx';
import type { Selecting } from './selection.tsx';

interface Props<Row> {
  columns: Column<Row>[];
  orderBy?: string;
  pageIds: string[];
  selection?: Selecting;
  hasRowActions: boolean;
}

const reversed = (order: string): string => (order.startsWith('-') ? order.slice(1) : `-${order}`);

export function Head<Row>({ columns, orderBy, pageIds, selection, hasRowActions }: Props<Row>): ReactNode {
  const params = useViewParams();
  const ticked = pageIds.filter((id) => selection?.has(id)).length;
  return (
    <TableHead>
      <TableRow>
        {selection && (
          <TableCell className="control" sx={{ width: 36, minWidth: 36 }}>
            <Checkbox
              slotProps={{ input: { 'aria-label': 'Select this page' } }}
              checked={ticked > 0 && ticked === pageIds.length}
              onChange={(_, isTicked) => selection.tick(pageIds, isTicked)}
            />
          </TableCell>
        )}
        {columns.map(({ header, sort, align }) => {
          const order = sort && orderBy && [sort, reversed(sort)].includes(orderBy) ? orderBy : undefined;
          const direction = (order ?? sort)?.startsWith('-') ? 'desc' : 'asc';
          return (
            <TableCell key={header} align={align} sortDirection={order ? direction : false} data-column>
              {sort && orderBy ? (
                <TableSortLabel
                  active={Boolean(order)}
                  direction={direction}
                  onClick={() => params.set({ orderBy: order ? reversed(order) : sort })}
                >
                  {header}
                </TableSortLabel>
              ) : (
                header
              )}
            </TableCell>
          );
        })}
        {hasRowActions && <TableCell aria-label="Actions" sx={{ width: 44, minWidth: 44 }} />}
      </TableRow>
    </TableHead>
  );
}
