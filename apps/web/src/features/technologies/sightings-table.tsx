import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { useDrawer } from '../../ui/drawer/index.ts';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { RelativeTime } from '../../ui/text.tsx';
import { AssetName } from '../../widgets/asset-name.tsx';

type Sighting = Output<'technologies', 'sightings'>['data'][number];

const HIDDEN = (
  <Badge hint="The last scan could not see the version, so its issues were left as they were">Hidden</Badge>
);

const COLUMNS: Column<Sighting>[] = [
  {
    header: 'Asset',
    width: 250,
    cell: ({ asset, isVersionHidden }) => <AssetName asset={asset}>{isVersionHidden && HIDDEN}</AssetName>,
  },
  { header: 'Evidence', cell: ({ evidence }) => <span title={evidence}>{evidence}</span> },
  { header: 'Last seen', width: 124, cell: ({ lastSeenAt }) => <RelativeTime value={lastSeenAt} /> },
];

export function SightingsTable({ id }: { id: string }): ReactNode {
  const drawer = useDrawer();
  const paging = usePaging();
  const query = useQuery(trpc.technologies.sightings.queryOptions({ id, page: paging.page, size: paging.size }, LIST));
  return (
    <DataTable
      label="Assets that run it"
      columns={COLUMNS}
      query={query}
      paging={paging}
      onOpen={({ asset }) => drawer.open('asset', asset.id)}
    />
  );
}
