import { type RefObject, useLayoutEffect, useRef } from 'react';
import { shareWidth } from './widths.ts';

function fit(table: HTMLTableElement, usualWidths: (number | undefined)[]): void {
  const frame = table.parentElement;
  if (!frame?.clientWidth) return;
  const heads = [...table.querySelectorAll<HTMLTableCellElement>(':scope > thead th[data-column]')];
  for (const head of heads) head.style.width = '';
  function measure(what: 'bare' | 'natural'): { widths: number[]; total: number } {
    table.dataset.measuring = what;
    const widths = heads.map((head) => head.getBoundingClientRect().width);
    return { widths, total: table.getBoundingClientRect().width };
  }
  const [bare, natural] = [measure('bare'), measure('natural')];
  delete table.dataset.measuring;
  const controls = natural.total - natural.widths.reduce((total, width) => total + width, 0);

  const firstHosts = table.querySelector<HTMLElement>('tbody [data-host]')?.closest('td')?.cellIndex;
  const wishes = heads.map((head, index) => ({
    natural: Math.ceil(natural.widths[index] ?? 0),
    bare: Math.ceil(bare.widths[index] ?? 0),
    usual: usualWidths[index],
    isName: usualWidths[index] === undefined || head.cellIndex === firstHosts,
  }));
  const widths = shareWidth(wishes, frame.clientWidth - Math.ceil(controls));
  for (const [index, head] of heads.entries()) head.style.width = `${widths[index]}px`;
}

/** Fits a table's columns to what is in them, whenever its text or its frame changes. */
export function useWidths(usualWidths: (number | undefined)[]): RefObject<HTMLTableElement | null> {
  const ref = useRef<HTMLTableElement>(null);
  const wanted = JSON.stringify(usualWidths);
  useLayoutEffect(() => {
    const table = ref.current;
    if (!table?.parentElement) return undefined;
    const usual = (JSON.parse(wanted) as (number | null)[]).map((width) => width ?? undefined);
    const refit = (): void => fit(table, usual);
    refit();
    const [resizes, changes] = [new ResizeObserver(refit), new MutationObserver(refit)];
    resizes.observe(table.parentElement, { box: 'border-box' });
    changes.observe(table, { childList: true, characterData: true, subtree: true });
    document.fonts.addEventListener('loadingdone', refit);
    return () => {
      resizes.disconnect();
      changes.disconnect();
      document.fonts.removeEventListener('loadingdone', refit);
    };
  }, [wanted]);
  return ref;
}
