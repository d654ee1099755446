import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { Badge } from '../../ui/chips.tsx';
import { useDrawer } from '../../ui/drawer/index.ts';
import { formatDate } from '../../ui/format.ts';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { RelativeTime } from '../../ui/text.tsx';
import { AssetName } from '../../widgets/asset-name.tsx';
import { useLock } from '../../widgets/locks.tsx';
import type { Technology } from './cells.tsx';
import { type Sighting, StateVersionDialog } from './state-version-dialog.tsx';

const HIDDEN = (
  <Badge hint="The last scan could not see the version, so its issues were left as they were">Hidden</Badge>
);

const COLUMNS: Column<Sighting>[] = [
  {
    header: 'Asset',
    width: 250,
    cell: ({ asset, isVersionHidden, statedUntil }) => (
      <AssetName asset={asset}>
        {isVersionHidden && HIDDEN}
        {statedUntil && <Badge hint={`A person's word, which lapses on ${formatDate(statedUntil)}`}>Stated</Badge>}
      </AssetName>
    ),
  },
  { header: 'Evidence', cell: ({ evidence }) => <span title={evidence}>{evidence}</span> },
  { header: 'Last seen', width: 124, cell: ({ lastSeenAt }) => <RelativeTime value={lastSeenAt} /> },
];

const stateColumn = (onState: (sighting: Sighting) => void): Column<Sighting> => ({
  header: 'Version',
  width: 130,
  cell: (sighting) =>
    sighting.canBeStated && (
      <Button
        size="small"
        onClick={(event) => {
          event.stopPropagation();
          onState(sighting);
        }}
      >
        {sighting.statedUntil ? 'Change' : 'State version'}
      </Button>
    ),
});

export function SightingsTable({ technology }: { technology: Technology }): ReactNode {
  const { id } = technology;
  const drawer = useDrawer();
  const paging = usePaging();
  const can = useCan();
  const [stating, setStating] = useState<Sighting>();
  const query = useQuery(trpc.technologies.sightings.queryOptions({ id, page: paging.page, size: paging.size }, LIST));
  const mayState =
    !useLock('rules') && can('update', 'Issue') && query.data?.data.some(({ canBeStated }) => canBeStated);
  return (
    <>
      <DataTable
        label="Assets that run it"
        columns={mayState ? [...COLUMNS, stateColumn(setStating)] : COLUMNS}
        query={query}
        paging={paging}
        onOpen={({ asset }) => drawer.open('asset', asset.id)}
      />
      {stating && (
        <StateVersionDialog technology={technology} sighting={stating} onClose={() => setStating(undefined)} />
      )}
    </>
  );
}
