import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import type { Asset } from '../../api/types.ts';
import { Loaded } from '../../ui/states.tsx';
import { GraphView } from './graph-view.tsx';

export default function DiscoveryGraphTab({ asset: { id } }: { asset: Asset }): ReactNode {
  const query = useQuery(trpc.assets.traceDiscoveryBackward.queryOptions({ id }));
  return <Loaded query={query}>{(graph) => <GraphView graph={graph} focusId={id} height={500} />}</Loaded>;
}
