import { unique } from '@foreshore/shared/collections';
import { Button } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../format.ts';
import { Row, Spacer } from '../layout.tsx';
import { tone } from '../theme/colours.ts';

export interface Selection {
  /** The rows that were ticked. Send the list's filter in their place when `isAllMatching`. */
  ids: string[];
  isAllMatching: boolean;
  count: number;
  clear: () => void;
}

export interface Selecting extends Selection {
  has: (id: string) => boolean;
  tick: (ids: string[], isTicked: boolean) => void;
  selectAllMatching: () => void;
}

/** A selection belongs to one `scope`, the list with its filters, and is dropped when that changes. */
export function useSelection(scope: string, pageIds: string[], total: number): Selecting {
  const nothing = { scope, ids: [] as string[], isAllMatching: false };
  const [state, setState] = useState(nothing);
  if (state.scope !== scope) setState(nothing);
  const { ids, isAllMatching } = state;
  return {
    ids,
    isAllMatching,
    count: isAllMatching ? total : ids.length,
    clear: () => setState(nothing),
    has: (id) => isAllMatching || ids.includes(id),
    tick(changed, isTicked) {
      const held = isAllMatching ? pageIds : ids;
      setState({
        ...nothing,
        ids: isTicked ? unique([...held, ...changed]) : held.filter((id) => !changed.includes(id)),
      });
    },
    selectAllMatching: () => setState({ ...state, isAllMatching: true }),
  };
}

export function SelectionBar({
  selection,
  matching,
  children,
}: {
  selection: Selecting;
  matching: number;
  children: ReactNode;
}): ReactNode {
  return (
    <Row
      role="toolbar"
      aria-label="Selection"
      sx={{ position: 'absolute', inset: 0, px: 1.5, zIndex: 1, bgcolor: tone('accent').fill }}
    >
      <output style={{ fontWeight: 550, whiteSpace: 'nowrap' }}>{formatCount(selection.count)} selected</output>
      {selection.count < matching && (
        <Button size="small" variant="text" onClick={selection.selectAllMatching}>
          Select all {formatCount(matching)}
        </Button>
      )}
      <Button size="small" variant="text" onClick={selection.clear}>
        Clear
      </Button>
      <Spacer />
      {children}
    </Row>
  );
}
