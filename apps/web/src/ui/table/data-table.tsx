import { Box, Button, Paper, TableBody } from '@mui/material';
import { Download, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDrawer } from '../drawer/use-drawer.ts';
import { IconAction } from '../icon-action.tsx';
import { Row as Line } from '../layout.tsx';
import { EmptyState, Failure, Loading, type QueryLike } from '../states.tsx';
import { HAIRLINE } from '../theme/colours.ts';
import { PHONE } from '../theme/phone.ts';
import { useViewParams } from '../view-params.tsx';
import { type Column, useColumnChoice } from './columns.tsx';
import { FittedTable } from './fitted-table.tsx';
import { Head } from './head.tsx';
import { Pager, type Paging } from './paging.tsx';
import { BodyRow } from './row.tsx';
import { SavedViews } from './saved-views.tsx';
import { type Selection, SelectionBar, useSelection } from './selection.tsx';
import { useCursor } from './use-cursor.ts';

type Rows<Row> = Row[] | { data: Row[]; pagination?: { totalItems: number } };

interface Props<Row> {
  /** Names the table for screen readers, and for its column choice and saved views, which are lost if it changes. */
  label: string;
  /** False entries are left out. */
  columns: readonly (Column<Row> | false)[];
  /** A query for a page or a list. Give `rows` in its place for what is already at hand. */
  query?: QueryLike<Rows<Row>> & { isPlaceholderData?: boolean };
  rows?: Row[];
  paging?: Paging;
  /** For rows that have no `id`. */
  rowId?: (row: Row) => string;
  onOpen?: (row: Row) => void;
  rowActions?: (row: Row) => ReactNode;
  filters?: ReactNode;
  /** Buttons at the right of the filters. */
  actions?: ReactNode;
  /** Turns selection on. */
  bulkActions?: false | ((selection: Selection) => ReactNode);
  /** For a bulk call that takes no filter: leaves out "Select all". */
  selectsIdsOnly?: boolean;
  onExport?: () => unknown;
  /** Shown when there are no rows and no filter is to blame. */
  empty?: ReactNode;
  /** Said while the first rows load. */
  loading?: string;
  /** Drops the frame, for use inside a `Card`. */
  isBare?: boolean;
  footer?: ReactNode;
}

const TOOLBAR = {
  alignItems: 'start',
  gap: 0.25,
  p: 1,
  py: '7px',
  [PHONE]: { flexWrap: 'wrap', justifyContent: 'end' },
};
const FILTERS = { flex: 1, flexWrap: 'wrap', gap: 0.75, py: '1px', [PHONE]: { flexBasis: '100%' } };

const ownId = (row: object, index: number): string => ('id' in row ? String(row.id) : String(index));

export function DataTable<Row extends object>(props: Props<Row>): ReactNode {
  const { label, query, paging, filters, actions, bulkActions, onExport, rowId = ownId } = props;
  const params = useViewParams();
  const { stack } = useDrawer();
  const [columns, columnMenu] = useColumnChoice(
    label,
    props.columns.filter((column) => column !== false),
  );

  const given = props.rows ?? query?.data;
  const { data: rows = [], pagination } = Array.isArray(given) ? { data: given } : { ...given };
  const total = pagination?.totalItems ?? rows.length;
  const pageIds = rows.map((row, index) => rowId(row, index));
  const selecting = useSelection(`${label}?${params.filters}`, pageIds, props.selectsIdsOnly ? 0 : total);
  const selection = bulkActions ? selecting : undefined;
  const isSelecting = Boolean(bulkActions) && (selecting.count > 0 || selecting.isAllMatching);
  const body = useCursor({ pageIds, total, paging, isSelecting, isStale: Boolean(query?.isPlaceholderData) });

  function placeholder(): ReactNode {
    if (!given) return query?.error ? <Failure query={query} /> : <Loading label={props.loading} />;
    if (!filters || !params.filters) return props.empty ?? <EmptyState title="No data" />;
    return (
      <EmptyState
        icon={SearchX}
        title="Nothing matches these filters"
        action={<Button onClick={() => params.setFilters('')}>Clear filters</Button>}
      />
    );
  }

  return (
    <Paper
      className="data-table"
      variant="outlined"
      sx={{
        display: 'flex',
        flexDirection: 'column',
        overflow: 'hidden',
        ...(props.isBare && { border: 0, borderRadius: 0, height: '100%' }),
      }}
    >
      {(filters || actions || bulkActions || onExport) && (
        <Box sx={{ position: 'relative', borderBottom: HAIRLINE }}>
          {bulkActions && isSelecting && <SelectionBar selection={selecting}>{bulkActions(selecting)}</SelectionBar>}
          <Line inert={isSelecting} sx={TOOLBAR}>
            <Line sx={FILTERS}>{filters}</Line>
            {actions && <Line sx={{ minHeight: 30, mr: 0.5, [PHONE]: { flexWrap: 'wrap' } }}>{actions}</Line>}
            {filters && <SavedViews table={label} />}
            {columnMenu}
            {onExport && <IconAction label="Export CSV" icon={Download} onClick={onExport} />}
          </Line>
        </Box>
      )}
      {rows.length === 0 ? (
        <Box sx={{ flex: 1, py: props.isBare ? 0 : 2 }}>{placeholder()}</Box>
      ) : (
        <Box
          key={paging?.page}
          sx={{ overflow: 'auto', opacity: query?.isPlaceholderData ? 0.6 : 1, transition: 'opacity 100ms 100ms' }}
        >
          <FittedTable label={label} columns={columns}>
            <Head
              columns={columns}
              orderBy={paging?.orderBy}
              pageIds={pageIds}
              selection={selection}
              hasRowActions={Boolean(props.rowActions)}
            />
            <TableBody {...body}>
              {rows.map((row, index) => {
                const id = rowId(row, index);
                return (
                  <BodyRow
                    key={id}
                    {...{ id, row, columns, selection }}
                    isFirst={index === 0}
                    isOpen={Boolean(props.onOpen) && stack.at(-1)?.id === id}
                    onOpen={props.onOpen}
                    rowActions={props.rowActions}
                  />
                );
              })}
            </TableBody>
          </FittedTable>
        </Box>
      )}
      {paging && total > 0 && <Pager paging={paging} total={total} />}
      {props.footer}
    </Paper>
  );
}
