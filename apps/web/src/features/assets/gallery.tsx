import { Box, ButtonBase, Paper } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { ImageOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import type { Asset } from '../../api/types.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { SearchFilter } from '../../ui/filters/index.ts';
import { Row } from '../../ui/layout.tsx';
import { EmptyState, Loaded } from '../../ui/states.tsx';
import { Pager, usePaging } from '../../ui/table/paging.tsx';
import { colour, HAIRLINE } from '../../ui/theme/colours.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { AssetName } from '../../widgets/asset-name.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { Screenshot } from './screenshot.tsx';

const TILE = {
  display: 'block',
  overflow: 'hidden',
  font: 'inherit',
  border: HAIRLINE,
  borderRadius: 1,
  '&:hover': { borderColor: colour.accent },
};

function Tile({ asset }: { asset: Asset }): ReactNode {
  const drawer = useDrawer();
  return (
    <ButtonBase sx={TILE} onClick={() => drawer.open('asset', asset.id)}>
      {asset.metadata?.screenshot && <Screenshot {...asset.metadata.screenshot} />}
      <Box sx={{ px: 1.25, py: 1, borderTop: HAIRLINE }}>
        <AssetName asset={asset} />
      </Box>
    </ButtonBase>
  );
}

export function Gallery(): ReactNode {
  const params = useViewParams();
  const paging = usePaging({ orderBy: 'value' });
  const filter = {
    hasScreenshot: true,
    valueIncludes: params.text('valueIncludes'),
    rootAssetID: params.list('rootAssetID'),
  };
  const query = useQuery(trpc.assets.list.queryOptions({ ...filter, ...paging, withMeta: true }, LIST));
  return (
    <Paper variant="outlined" sx={{ display: 'grid' }}>
      <Row sx={{ gap: 0.75, p: 1, borderBottom: HAIRLINE }}>
        <SearchFilter name="valueIncludes" label="Search screenshots" />
        <RootFilter />
      </Row>
      <Loaded query={query}>
        {({ data, pagination }) =>
          pagination.totalItems === 0 ? (
            <EmptyState icon={ImageOff} title={params.filters ? 'Nothing matches these filters' : 'No screenshots yet'}>
              {!params.filters && 'They are taken after a scan, if the worker has a Chromium to take them with.'}
            </EmptyState>
          ) : (
            <>
              <Box
                sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(250px, 1fr))', gap: 1.5, p: 1.5 }}
              >
                {data.map((asset) => (
                  <Tile key={asset.id} asset={asset} />
                ))}
              </Box>
              <Pager paging={paging} total={pagination.totalItems} />
            </>
          )
        }
      </Loaded>
    </Paper>
  );
}
