import { type FocusEvent, type RefObject, useEffect, useRef } from 'react';
import { steps } from '../drawer/steps.tsx';
import { useDrawer } from '../drawer/use-drawer.ts';
import { useViewParams } from '../view-params.tsx';
import type { Paging } from './paging.tsx';

interface List {
  pageIds: string[];
  total: number;
  paging?: Paging;
  /** Whether the rows are still those of the page before. */
  isStale: boolean;
  isSelecting: boolean;
}

interface BodyProps {
  ref: RefObject<HTMLTableSectionElement | null>;
  onFocus: (event: FocusEvent) => void;
}

/**
 * Keeps the user's place in a page's list, by position, since a row that has been dealt with leaves it. The drawer steps
 * on from that place, and the focus returns to it.
 */
export function useCursor({ pageIds, total, paging, isStale, isSelecting }: List): BodyProps {
  const params = useViewParams();
  const { stack, replace } = useDrawer();
  const body = useRef<HTMLTableSectionElement>(null);
  const place = useRef<number>(undefined);
  const turning = useRef<{ page: number; index: number }>(undefined);
  const isFollowed = useRef(false);
  const [shown] = stack;

  useEffect(() => {
    if (!paging || !params.isOfPage || !shown || isStale) return undefined;
    const open = (id: string): void => replace(shown.kind, id);
    if (turning.current?.page === paging.page) {
      const id = pageIds.at(turning.current.index);
      turning.current = undefined;
      if (id) open(id);
      return undefined;
    }
    const found = pageIds.indexOf(shown.id);
    if (found >= 0) [place.current, isFollowed.current] = [found, true];
    if (!isFollowed.current || place.current === undefined) return undefined;

    const wayTo = (index: number): (() => void) | undefined => {
      const id = pageIds[index];
      if (id) return () => open(id);
      const page = paging.page + (index < 0 ? -1 : 1);
      if (page < 1 || (page - 1) * paging.size >= total) return undefined;
      return () => {
        turning.current = { page, index: index < 0 ? -1 : 0 };
        params.set({ page: page > 1 ? page : null });
      };
    };
    steps.set({ previous: wayTo(place.current - 1), next: wayTo(place.current + (found >= 0 ? 1 : 0)) });
    return () => steps.set(null);
  });

  const isCovered = Boolean(shown) && params.isOfPage;
  const rows = pageIds.join();
  useEffect(() => {
    if (isCovered) return undefined;
    // A closing dialog gives the focus back first.
    const frame = requestAnimationFrame(() => {
      const isAstray = isFollowed.current || document.activeElement === document.body;
      isFollowed.current = false;
      const all = body.current?.rows;
      if (isAstray && all && place.current !== undefined) all[Math.min(place.current, all.length - 1)]?.focus();
    });
    return () => cancelAnimationFrame(frame);
  }, [isCovered, rows, isSelecting]);

  return {
    ref: body,
    onFocus({ target }) {
      if (!isFollowed.current) place.current = target.closest('tr')?.sectionRowIndex ?? place.current;
    },
  };
}
