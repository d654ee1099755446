import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconAction } from '../icon-action.tsx';
import { createStore, useStore } from '../store.ts';

/** The ways to the rows around the one that the drawer shows. The list behind the drawer sets them. */
export const steps = createStore<{ previous?: () => void; next?: () => void } | null>(null);

export function Steps(): ReactNode {
  const ways = useStore(steps);
  if (!ways) return null;
  const { previous, next } = ways;
  return (
    <>
      <IconAction label="Previous row" aria-keyshortcuts="k" icon={ChevronUp} disabled={!previous} onClick={previous} />
      <IconAction label="Next row" aria-keyshortcuts="j" icon={ChevronDown} disabled={!next} onClick={next} />
    </>
  );
}
