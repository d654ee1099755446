import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { useActiveOnly } from '../../api/plan.ts';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { GeoCredit } from './geo-credit.tsx';
import { LazyMap } from './lazy-map.tsx';

export default function MapCard(): ReactNode {
  const query = useQuery(trpc.assets.map.queryOptions({ assetType: ['ipv4', 'ipv6'], isActive: useActiveOnly() }));
  const id = query.data?.[0]?.assetId;
  const located = useQuery(trpc.assets.get.queryOptions(id ? { id, withMeta: true } : skipToken));
  return (
    <Card isFlush title="Asset map" actions={<GeoCredit asset={located.data} />}>
      <Loaded query={query}>{(points) => <LazyMap points={points} height={440} />}</Loaded>
    </Card>
  );
}
