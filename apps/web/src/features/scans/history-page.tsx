import { SCAN_STATES } from '@foreshore/shared/schemas/scans';
import { plural } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { isUnderWay, type Scan, useRoots } from '../../api/surface.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { ChoiceFilter } from '../../ui/filters/index.ts';
import { capitalised, formatCount } from '../../ui/format.ts';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted, RelativeTime, Unknown } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { AssetName } from '../../widgets/asset-name.tsx';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { PORTS } from './scan-now.tsx';
import { durationOf, Progress, ScanState } from './scan-parts.tsx';
import { ScansPage } from './scans-page.tsx';

const COLUMNS: Column<Scan>[] = [
  {
    header: 'Root asset',
    cell: ({ rootAsset, host }) => <AssetName asset={rootAsset}>{host && <Muted>only {host}</Muted>}</AssetName>,
  },
  { header: 'State', width: 108, cell: (scan) => <ScanState scan={scan} /> },
  {
    header: 'Progress',
    width: 190,
    cell: (scan) =>
      isUnderWay(scan) ? <Progress label="Progress" {...scan.progress} /> : plural(scan.progress.settled, 'task'),
  },
  { header: 'Not fully checked', width: 136, align: 'right', cell: ({ progress }) => formatCount(progress.unchecked) },
  { header: 'Ports', width: 124, cell: ({ ports }) => PORTS[ports] },
  { header: 'Started by', width: 104, cell: ({ isScheduled }) => (isScheduled ? 'Schedule' : 'Request') },
  { header: 'Started', width: 120, cell: ({ startedAt }) => <RelativeTime value={startedAt} /> },
  { header: 'Took', width: 96, align: 'right', cell: (scan) => durationOf(scan) ?? <Unknown /> },
];

export default function HistoryPage(): ReactNode {
  const drawer = useDrawer();
  const params = useViewParams();
  const paging = usePaging();
  const roots = useRoots() ?? [];
  const filter = { rootAssetID: params.text('rootAssetID'), state: params.list('state', SCAN_STATES) };
  const query = useQuery(
    trpc.scans.list.queryOptions(
      { ...filter, ...paging },
      { ...LIST, refetchInterval: ({ state }) => seconds(state.data?.data.some(isUnderWay) ? 1 : 30) },
    ),
  );
  return (
    <ScansPage>
      <DataTable
        label="Scans"
        columns={COLUMNS}
        query={query}
        paging={paging}
        filters={
          <>
            <ChoiceFilter name="rootAssetID" label="Root asset" options={roots.map(({ id, value }) => [id, value])} />
            <ChoiceFilter
              isMultiple
              name="state"
              label="State"
              options={SCAN_STATES.map((state) => [state, capitalised(state)])}
            />
          </>
        }
        onOpen={({ id }) => drawer.open('scan', id)}
        onExport={() => downloadCsv('/scans', filter)}
        empty={<NothingYet title="No scans on record" />}
      />
    </ScansPage>
  );
}
