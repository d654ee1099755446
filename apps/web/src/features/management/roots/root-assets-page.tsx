import { OVERALL_STATES } from '@foreshore/shared/schemas/progress';
import { plural } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { ROOT_TYPES } from '@foreshore/shared/values/roots';
import { Alert, Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { LIST, queryClient, trpc } from '../../../api/client.ts';
import { downloadCsv } from '../../../api/download.ts';
import { useCan, useSession } from '../../../api/session.ts';
import type { Asset, Input } from '../../../api/types.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { useDrawer } from '../../../ui/drawer/index.ts';
import { ChoiceFilter, SearchFilter } from '../../../ui/filters/index.ts';
import { DataTable, type Selection, usePaging, targetOf } from '../../../ui/table/index.ts';
import { useViewParams } from '../../../ui/view-params.tsx';
import { LockNotice, useLock } from '../../../widgets/locks.tsx';
import { NothingYet } from '../../../widgets/nothing-yet.tsx';
import { SCANNER_TOASTS, scanModeActions } from '../../../widgets/scan-mode.tsx';
import { SCAN_TIMING } from '../../../widgets/scan-timing.ts';
import { isReadyToStart, StartScanning } from '../../../widgets/start-scanning.tsx';
import { ManagementPage } from '../management-page.tsx';
import { TypeFilter } from '../type-filter.tsx';
import { rootColumns } from './columns.tsx';
import { type Progress, PROGRESS_POLLING } from './progress.tsx';
import { useRemoveRoots } from './remove.ts';

const STATUSES = ['verified', 'pending', 'failed', 'error'] as const;
const STATUS_NAMES = { verified: 'Verified', pending: 'Not verified', failed: 'Failed', error: 'Could not verify' };

function Banner({ roots, progress = [] }: { roots: Asset[]; progress?: Progress[] }): ReactNode {
  const ready = roots.find((root) => isReadyToStart(root) && !root.locked);
  const firstScan = progress.find(({ isScanning, lastCompletedAt }) => isScanning && !lastCompletedAt);
  const started = roots.find(({ id }) => id === firstScan?.assetId);
  if (ready) {
    return (
      <Alert severity="info" action={<StartScanning root={ready} size="small" />}>
        {ready.value} is verified and ready to be scanned.
      </Alert>
    );
  }
  if (started && firstScan?.waitsFor) {
    return (
      <Alert severity="warning">
        The scan of {started.value} waits until {firstScan.waitsFor} has an agent.
      </Alert>
    );
  }
  return (
    started && (
      <Alert severity="info">
        Scanning started for {started.value}. {SCAN_TIMING}
      </Alert>
    )
  );
}

function BulkActions({ selection, filter }: { selection: Selection; filter: Input<'assets', 'counts'> }): ReactNode {
  const target = targetOf(selection, filter);
  const remove = useRemoveRoots(selection.clear);
  const { mutate } = useMutation(
    trpc.assetActions.updateScanMode.mutationOptions({ meta: SCANNER_TOASTS, onSuccess: selection.clear }),
  );
  return (
    <>
      <ActionMenu label="Scan mode" actions={scanModeActions((scanMode) => mutate({ ...target, scanMode }))} />
      <Button size="small" color="error" onClick={() => remove(target, plural(selection.count, 'root asset'))}>
        Remove
      </Button>
    </>
  );
}

/** While a removal runs, everything on show is read again until the root is gone. */
function useRefreshWhile(isRemoving: boolean): void {
  useEffect(() => {
    if (!isRemoving) return undefined;
    const timer = setInterval(() => void queryClient.invalidateQueries({}, { cancelRefetch: false }), seconds(1));
    return () => clearInterval(timer);
  }, [isRemoving]);
}

export default function RootAssetsPage(): ReactNode {
  const can = useCan();
  const isLocked = useLock('scope');
  const { isDemo } = useSession();
  const drawer = useDrawer();
  const params = useViewParams();
  const remove = useRemoveRoots();
  const paging = usePaging({ orderBy: 'value', columns: rootColumns() });
  const filter = {
    isRoot: true,
    valueIncludes: params.text('valueIncludes'),
    assetType: params.list('assetType', ROOT_TYPES),
    rootVerificationStatus: params.list('rootVerificationStatus', STATUSES),
  };
  const query = useQuery(trpc.assets.list.queryOptions({ ...filter, ...paging }, LIST));
  const roots = query.data?.data ?? [];
  const progress = useQuery(
    trpc.roots.allProgress.queryOptions(
      { rootAssetID: roots.map(({ id }) => id) },
      { ...LIST, ...PROGRESS_POLLING, enabled: roots.length > 0 },
    ),
  ).data;
  const overall = useQuery(trpc.roots.scanStatus.queryOptions(undefined, PROGRESS_POLLING)).data;
  useRefreshWhile(roots.some(({ locked }) => locked));

  return (
    <ManagementPage description={overall && [OVERALL_STATES[overall.state], ...overall.notes].join(' · ')}>
      {can('add', 'RootAsset') && <Banner roots={roots} progress={progress} />}
      <LockNotice lock="scope" />
      <DataTable
        label="Root assets"
        columns={rootColumns(progress).filter(({ sort }) => !isDemo || sort !== 'scanMode')}
        query={query}
        paging={paging}
        filters={
          <>
            <SearchFilter name="valueIncludes" label="Search root assets" />
            <TypeFilter types={ROOT_TYPES} />
            <ChoiceFilter isMultiple name="rootVerificationStatus" label="Ownership" options={STATUS_NAMES} />
          </>
        }
        bulkActions={
          !isLocked &&
          can('update', 'RootAsset') &&
          ((selection) => <BulkActions selection={selection} filter={filter} />)
        }
        rowActions={({ id, value, locked }) =>
          can('update', 'RootAsset') &&
          !locked && (
            <ActionMenu
              icon
              label={`Actions for ${value}`}
              actions={[
                { label: 'Details', onClick: () => drawer.open('asset', id) },
                !isLocked &&
                  can('delete', 'RootAsset') && {
                    heading: 'Danger zone',
                    label: 'Remove root asset',
                    isDangerous: true,
                    onClick: () => remove({ ids: [id] }, value),
                  },
              ]}
            />
          )
        }
        onOpen={({ id }) => drawer.open('asset', id)}
        onExport={() => downloadCsv('/assets', { ...filter, orderBy: paging.orderBy })}
        empty={<NothingYet title="No assets to display." />}
      />
    </ManagementPage>
  );
}
