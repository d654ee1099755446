import type { AssetType } from '@foreshore/shared/graph';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { STATISTICS, trpc } from '../../../api/client.ts';
import { useActiveOnly } from '../../../api/plan.ts';
import type { DashboardView } from '../../../app/feature.ts';
import { formatCount } from '../../../ui/format.ts';
import { ASSET_KINDS } from '../../../widgets/asset-types.ts';
import { Figure, Figures } from '../figures.tsx';

const TYPES = Object.keys(ASSET_KINDS) as AssetType[];

export default function Inventory({ since }: DashboardView): ReactNode {
  const all = useQuery(trpc.assets.counts.queryOptions({ isActive: useActiveOnly() }, STATISTICS)).data?.byType;
  const added = useQuery(
    trpc.assets.counts.queryOptions({ isActive: useActiveOnly(), createdAtGte: since }, STATISTICS),
  ).data?.byType;
  return (
    <Figures label="Inventory">
      {TYPES.map((type) => {
        const { icon: Icon, plural, tab } = ASSET_KINDS[type];
        const note = since && added?.[type] ? `${formatCount(added[type])} new` : undefined;
        return (
          <Figure
            key={type}
            label={
              <>
                <Icon />
                {plural}
              </>
            }
            value={all && formatCount(all[type])}
            note={note}
            to={`/assets/${tab}`}
            noteTo={`/assets/${tab}?createdAtGte=${since}`}
          />
        );
      })}
    </Figures>
  );
}
