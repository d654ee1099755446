import { Alert } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import type { Asset } from '../../api/types.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { SearchFilter } from '../../ui/filters/index.ts';
import { Row } from '../../ui/layout.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { RelativeTime } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { AssetName } from '../../widgets/asset-name.tsx';
import { VerificationBadge } from '../../widgets/asset-status.tsx';
import { NothingYet } from '../../widgets/nothing-yet.tsx';
import { ScanModeControl } from '../../widgets/scan-mode.tsx';
import { isReadyToStart, StartScanning } from '../../widgets/start-scanning.tsx';
import { ManagementPage } from './management-page.tsx';
import VerifyButton from './verify-button.tsx';

function Ownership({ root }: { root: Asset }): ReactNode {
  const can = useCan();
  return (
    <Row>
      <VerificationBadge asset={root} />
      {can('update', 'RootAsset') && <VerifyButton asset={root} />}
    </Row>
  );
}

const COLUMNS: Column<Asset>[] = [
  { header: 'Root asset', sort: 'value', cell: (root) => <AssetName asset={root} /> },
  { header: 'Ownership', width: 220, cell: (root) => <Ownership root={root} /> },
  { header: 'Scan mode', width: 140, cell: (root) => <ScanModeControl asset={root} /> },
  {
    header: 'Last scanned',
    sort: '-lastScannedAt',
    width: 140,
    cell: (root) => <RelativeTime value={root.lastScannedAt} />,
  },
  { header: 'Added', sort: '-createdAt', width: 140, cell: (root) => <RelativeTime value={root.createdAt} /> },
];

export default function RootAssetsPage(): ReactNode {
  const can = useCan();
  const drawer = useDrawer();
  const params = useViewParams();
  const paging = usePaging({ orderBy: 'value', columns: COLUMNS });
  const query = useQuery(
    trpc.assets.list.queryOptions({ isRoot: true, valueIncludes: params.text('valueIncludes'), ...paging }, LIST),
  );
  const ready = can('add', 'RootAsset') ? query.data?.data.find(isReadyToStart) : undefined;

  return (
    <ManagementPage>
      {ready && (
        <Alert severity="info" action={<StartScanning root={ready} size="small" />}>
          {ready.value} is verified and ready to be scanned.
        </Alert>
      )}
      <DataTable
        label="Root assets"
        columns={COLUMNS}
        query={query}
        paging={paging}
        filters={<SearchFilter name="valueIncludes" label="Search root assets" />}
        onOpen={({ id }) => drawer.open('asset', id)}
        empty={<NothingYet title="No assets to display." />}
      />
    </ManagementPage>
  );
}
