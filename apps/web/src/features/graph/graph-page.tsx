import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { Card } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { useForwardFilters } from './forward-filters.tsx';
import { GraphView } from './graph-view.tsx';

export default function GraphPage(): ReactNode {
  const params = useViewParams();
  const [options, chips] = useForwardFilters(false);
  const query = useQuery(
    trpc.assets.surface.queryOptions(
      { ...options, rootAssetID: params.list('rootAssetID') },
      { placeholderData: keepPreviousData },
    ),
  );
  return (
    <Page title="Graph" description="How each asset follows from a root">
      <Loaded query={query}>
        {(graph) =>
          graph.edges.length === 0 && !params.filters ? (
            <Card sx={{ height: 420 }}>
              <NothingYet title="No assets to display." />
            </Card>
          ) : (
            <GraphView
              graph={graph}
              isStale={query.isPlaceholderData}
              height="100%"
              filters={
                <>
                  <RootFilter />
                  {chips}
                </>
              }
            />
          )
        }
      </Loaded>
    </Page>
  );
}
