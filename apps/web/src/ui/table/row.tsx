import { Checkbox, TableCell, TableRow } from '@mui/material';
import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import type { Column } from './columns.tsx';
import type { Selecting } from './selection.tsx';

interface Props<Row> {
  row: Row;
  id: string;
  isFirst: boolean;
  /** Whether the drawer shows it. */
  isOpen: boolean;
  columns: Column<Row>[];
  selection?: Selecting;
  onOpen?: (row: Row) => void;
  rowActions?: (row: Row) => ReactNode;
}

/** Clicks on a control, or in a menu that a cell opened, are not meant for the row. Nor is selecting its text. */
function isForRow({ target, currentTarget }: MouseEvent): boolean {
  if (!(target instanceof Element) || !currentTarget.contains(target)) return false;
  return !target.closest('a, button, input, [role=combobox], .control') && !getSelection()?.toString();
}

export function BodyRow<Row>({
  row,
  id,
  isFirst,
  isOpen,
  columns,
  selection,
  onOpen,
  rowActions,
}: Props<Row>): ReactNode {
  const isTicked = selection?.has(id) ?? false;

  const main = (columns.find(({ width }) => width === undefined) ?? columns[0])?.header;

  const choose = (isRange: boolean): void => (isRange ? selection?.tickUpTo(id) : selection?.tick([id], !isTicked));

  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    if (event.target !== event.currentTarget) return;
    const key = event.ctrlKey || event.metaKey ? `Control+${event.key}` : event.key;
    const { nextElementSibling: next, previousElementSibling: previous } = event.currentTarget;
    const focus = (other: Element | null) => () => other instanceof HTMLElement && other.focus();
    const tick = (): void => choose(event.shiftKey);
    const keys: Record<string, () => unknown> = {
      ArrowDown: focus(next),
      j: focus(next),
      ArrowUp: focus(previous),
      k: focus(previous),
      Enter: () => onOpen?.(row),
      ' ': tick,
      x: tick,
      X: tick,
      ...(selection && { 'Control+a': selection.widen, Escape: selection.clear }),
    };
    if (key in keys) event.preventDefault();
    keys[key]?.();
  };

  return (
    <TableRow
      hover={Boolean(onOpen)}
      selected={isTicked || isOpen}
      tabIndex={isFirst ? 0 : -1}
      aria-keyshortcuts={isFirst ? 'j' : undefined}
      onKeyDown={onKeyDown}
      onClick={(event) => isForRow(event) && onOpen?.(row)}
    >
      {selection && (
        <TableCell className="control">
          <Checkbox
            slotProps={{ input: { 'aria-label': 'Select row', tabIndex: -1 } }}
            checked={isTicked}
            onChange={({ nativeEvent }) => choose('shiftKey' in nativeEvent && nativeEvent.shiftKey === true)}
          />
        </TableCell>
      )}
      {columns.map(({ header, align, cell }) => (
        <TableCell key={header} align={align} {...(header === main ? { 'data-main': '' } : { 'data-label': header })}>
          {cell(row)}
        </TableCell>
      ))}
      {rowActions && <TableCell className="control">{rowActions(row)}</TableCell>}
    </TableRow>
  );
}
