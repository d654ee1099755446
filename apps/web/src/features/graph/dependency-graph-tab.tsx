import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import type { Asset } from '../../api/types.ts';
import { Loaded } from '../../ui/states.tsx';
import { useForwardFilters } from './forward-filters.tsx';
import { GraphView } from './graph-view.tsx';

export default function DependencyGraphTab({ asset: { id } }: { asset: Asset }): ReactNode {
  const [options, chips] = useForwardFilters(true);
  const query = useQuery(
    trpc.assets.traceDiscoveryForward.queryOptions({ id, ...options }, { placeholderData: keepPreviousData }),
  );
  return (
    <Loaded query={query}>
      {(graph) => (
        <GraphView graph={graph} startId={id} filters={chips} isStale={query.isPlaceholderData} height={500} />
      )}
    </Loaded>
  );
}
