import { someNames } from '@foreshore/shared/hostnames';
import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import type { Column } from '../../ui/table/index.ts';
import { Mono } from '../../ui/text.tsx';
import { colour } from '../../ui/theme/colours.ts';
import { DISCOVERED, joined, LAST_SEEN, ROOT_ASSET } from '../../widgets/asset-columns.tsx';
import { AssetName } from '../../widgets/asset-name.tsx';
import { AssetHealth } from '../../widgets/asset-status.tsx';

type Hit = Output<'search', 'list'>['data'][number];

/** An asset, and under a port or an address the names that people know it by. */
export function HitName({ hit }: { hit: Hit }): ReactNode {
  const hasOtherNames = hit.type !== 'domain' && hit.type !== 'ssl' && hit.hostnames.length > 0;
  return (
    <>
      <AssetName asset={hit}>{!hit.isExposed && <Badge hint="It is no longer there">Gone</Badge>}</AssetName>
      {hasOtherNames && (
        <Box
          sx={{
            pl: 2.75,
            overflow: 'hidden',
            textOverflow: 'ellipsis',
            fontSize: 11.5,
            lineHeight: 1.2,
            color: colour.muted,
          }}
        >
          <Mono title={hit.hostnames.join('\n')}>{someNames(hit.hostnames)}</Mono>
        </Box>
      )}
    </>
  );
}

export const DETAIL_COLUMNS: Column<Hit>[] = [
  {
    header: 'What it is',
    cell: ({ service, title, products }) =>
      joined(
        [service, title && `“${title}”`, ...products.map(({ name, version }) => `${name} ${version}`.trim())],
        ' · ',
      ),
  },
  { header: 'Open issues', width: 170, cell: (hit) => <AssetHealth asset={hit} /> },
  { ...ROOT_ASSET, isOptional: true },
  { ...DISCOVERED, isOptional: true },
  LAST_SEEN,
];
