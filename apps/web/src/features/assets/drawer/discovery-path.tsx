import { RELATIONS } from '@foreshore/shared/graph';
import { Box } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import type { Asset } from '../../../api/types.ts';
import { Badge } from '../../../ui/chips.tsx';
import { Row, Section } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Mono, Muted, Truncated } from '../../../ui/text.tsx';
import { colour } from '../../../ui/theme/colours.ts';
import { AssetLink } from '../../../widgets/asset-name.tsx';
import { ASSET_KINDS } from '../../../widgets/asset-types.ts';
import { methodName } from '../../../widgets/discovery-methods.ts';

const relations: Record<string, { label: string }> = RELATIONS;

/** The shortest way from a root to the asset: why it is counted as the user's. */
export function DiscoveryPath({ asset }: { asset: Asset }): ReactNode {
  const query = useQuery(trpc.assets.traceDiscoveryBackward.queryOptions({ id: asset.id, shortestPath: true }));
  return (
    <Section title="Discovery path">
      <Loaded query={query}>
        {({ nodes, edges }) => (
          <Box component="ol" sx={{ m: 0, p: 0, listStyle: 'none' }}>
            {[...edges.map(({ from }) => from), asset.id].map((id, index) => {
              const node = nodes.find((candidate) => candidate.id === id) ?? asset;
              const edge = edges[index];
              const Icon = ASSET_KINDS[node.type].icon;
              return (
                <li key={id}>
                  <Row sx={{ gap: 1.25 }}>
                    <Icon color={colour.muted} />
                    <Truncated>{edge ? <AssetLink asset={node} /> : <Mono>{node.value}</Mono>}</Truncated>
                    {node.isRoot && <Badge tone="accent">Root</Badge>}
                  </Row>
                  {edge && (
                    <Row
                      sx={{
                        ml: '7.5px',
                        my: '2px',
                        pl: '18px',
                        py: 0.75,
                        borderLeft: `1px solid ${colour.strongBorder}`,
                      }}
                    >
                      <Muted sx={{ flexShrink: 0 }}>{relations[edge.relation]?.label ?? edge.relation}</Muted>
                      <Badge>{methodName(edge.name)}</Badge>
                      <Truncated sx={{ color: 'text.secondary' }}>{edge.detail}</Truncated>
                    </Row>
                  )}
                </li>
              );
            })}
          </Box>
        )}
      </Loaded>
    </Section>
  );
}
