import { MAX_PAGE_SIZE } from '@foreshore/shared/schemas/common';
import { plural } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { Alert, Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import type { Output } from '../../../api/types.ts';
import { EmptyState } from '../../../ui/states.tsx';

type Search = Output<'lookalikes', 'searches'>['data'][number];

const ROOTS_NAMED = 3;

const useSearches = (): Search[] | undefined =>
  useQuery(trpc.lookalikes.searches.queryOptions({ size: MAX_PAGE_SIZE }, { refetchInterval: seconds(15) })).data?.data;

const rootsOf = (searches: Search[]): string =>
  searches.length > ROOTS_NAMED
    ? plural(searches.length, 'root domain')
    : searches.map(({ root }) => root.value).join(', ');

const sumOf = (searches: Search[], field: 'tried' | 'unanswered'): number =>
  searches.reduce((sum, search) => sum + search[field], 0);

/** Says what the list leaves out. */
export function SearchGaps(): ReactNode {
  const searches = useSearches() ?? [];
  if (!searches.some(({ searchedAt }) => searchedAt)) return null;
  const inState = (wanted: Search['state']): Search[] => searches.filter(({ state }) => state === wanted);
  const [partial, waiting, off] = [inState('partial'), inState('waiting'), inState('off')];
  const gaps = [
    partial.length > 0 &&
      `DNS did not answer for ${plural(sumOf(partial, 'unanswered'), 'name')} like ${rootsOf(partial)}, so there may be more.`,
    waiting.length > 0 && `Not searched yet: ${rootsOf(waiting)}.`,
    off.length > 0 && `Not watched while unverified or not scanned: ${rootsOf(off)}.`,
  ].filter(Boolean);
  return gaps.length > 0 && <Alert severity={partial.length > 0 ? 'warning' : 'info'}>{gaps.join(' ')}</Alert>;
}

export function NoLookalikes(): ReactNode {
  const searches = useSearches();
  if (!searches) return null;
  if (!searches.some(({ searchedAt }) => searchedAt)) {
    return (
      <EmptyState icon={ScanSearch} title="No search has run yet.">
        {searches.some(({ state }) => state === 'waiting')
          ? 'It starts some minutes after a root domain’s first scan, and is repeated daily.'
          : 'Verify a root domain and turn its scanning on.'}
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={ScanSearch} title="No lookalike is waiting for a look.">
      {plural(sumOf(searches, 'tried') - sumOf(searches, 'unanswered'), 'name')} were checked. Any that you dismissed
      are under Dismissed.
    </EmptyState>
  );
}

export function SearchNow(): ReactNode {
  const isAnyWatched = useSearches()?.some(({ state }) => state !== 'off');
  const search = useMutation(
    trpc.lookalikes.search.mutationOptions({ meta: { success: 'The search has begun. It takes a few minutes.' } }),
  );
  return (
    isAnyWatched && (
      <Button size="small" loading={search.isPending} onClick={() => search.mutate()}>
        Search now
      </Button>
    )
  );
}
