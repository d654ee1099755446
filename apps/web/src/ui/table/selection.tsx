import { unique } from '@foreshore/shared/collections';
import { isNarrowing, type Selection as Target } from '@foreshore/shared/schemas/selection';
import { Button } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { formatCount } from '../format.ts';
import { Row, Spacer } from '../layout.tsx';
import { tone } from '../theme/colours.ts';
import { PHONE } from '../theme/phone.ts';

export interface Selection {
  /** The rows that were ticked or, when `isAllMatching`, those that were unticked. Send `targetOf` the selection. */
  ids: string[];
  isAllMatching: boolean;
  count: number;
  clear: () => void;
}

export interface Selecting extends Selection {
  has: (id: string) => boolean;
  tick: (ids: string[], isTicked: boolean) => void;
  /** Ticks the rows from the one that was ticked last to this one. */
  tickUpTo: (id: string) => void;
  /** Ticks the page, or once that is ticked all that match. */
  widen: () => void;
  /** How many rows "Select all" takes. */
  matching: number;
  selectAllMatching: () => void;
}

/** A selection belongs to one `scope`, the list with its filters, and is dropped when that changes. */
export function useSelection(scope: string, pageIds: string[], matching: number): Selecting {
  const nothing = { scope, ids: [] as string[], isAllMatching: false };
  const [state, setState] = useState(nothing);
  if (state.scope !== scope) setState(nothing);
  const { ids, isAllMatching } = state;
  const selectAllMatching = (): void => setState({ ...nothing, isAllMatching: true });

  const has = (id: string): boolean => ids.includes(id) !== isAllMatching;

  function tick(changed: string[], isTicked: boolean): void {
    const listed =
      isTicked === isAllMatching ? ids.filter((id) => !changed.includes(id)) : unique([...ids, ...changed]);
    setState(isAllMatching && listed.length >= matching ? nothing : { ...state, ids: listed });
  }

  return {
    ids,
    isAllMatching,
    matching,
    count: isAllMatching ? Math.max(0, matching - ids.length) : ids.length,
    clear: () => setState(nothing),
    has,
    tick,
    tickUpTo(id) {
      const ends = [ids.at(-1) ?? id, id].map((end) => pageIds.indexOf(end)).filter((index) => index >= 0);
      tick(pageIds.slice(Math.min(...ends), Math.max(...ends) + 1), true);
    },
    widen() {
      if (!pageIds.every(has)) tick(pageIds, true);
      else if (isAllMatching || ids.length < matching) selectAllMatching();
    },
    selectAllMatching,
  };
}

const BAR = {
  position: 'absolute',
  inset: 0,
  px: 1.5,
  zIndex: 1,
  bgcolor: tone('accent').fill,
  [PHONE]: { position: 'static', flexWrap: 'wrap', py: 1, '& + [inert]': { display: 'none' } },
} as const;

export function SelectionBar({ selection, children }: { selection: Selecting; children: ReactNode }): ReactNode {
  return (
    <Row role="toolbar" aria-label="Selection" sx={BAR}>
      <output style={{ fontWeight: 550, whiteSpace: 'nowrap' }}>{formatCount(selection.count)} selected</output>
      <Button size="small" variant="text" onClick={selection.clear}>
        Clear
      </Button>
      {/* Last, so that no other button takes its place under the pointer. */}
      {selection.count < selection.matching && (
        <Button size="small" variant="text" onClick={selection.selectAllMatching}>
          Select all {formatCount(selection.matching)}
        </Button>
      )}
      <Spacer />
      {children}
    </Row>
  );
}

/** What a bulk call takes: the ticked rows, or the list's filter once all that match are selected. */
export function targetOf<Filter extends object>({ ids, isAllMatching }: Selection, filter: Filter): Target<Filter> {
  if (!isAllMatching) return { ids };
  const exceptIds = ids.length > 0 ? ids : undefined;
  return isNarrowing(filter) ? { filter, exceptIds } : { all: true, exceptIds };
}
