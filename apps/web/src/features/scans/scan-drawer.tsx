import { plural } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { Link } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { isUnderWay, type Scan } from '../../api/surface.ts';
import type { Output } from '../../api/types.ts';
import { DrawerLoader, DrawerPage } from '../../ui/drawer/index.ts';
import { formatDateTime } from '../../ui/format.ts';
import { KeyValues } from '../../ui/key-values.tsx';
import { Row, Section } from '../../ui/layout.tsx';
import { Link as RouterLink } from '../../ui/link.tsx';
import { type Column, DataTable } from '../../ui/table/index.ts';
import { Muted } from '../../ui/text.tsx';
import { AssetLink } from '../../widgets/asset-name.tsx';
import { ChangeTable } from './change-table.tsx';
import { PORTS } from './scan-now.tsx';
import { CancelScan, durationOf, Progress, ScanState } from './scan-parts.tsx';

type Step = Output<'scans', 'activity'>[number];

function statusOf({ problem, running, settled, total }: Step): string {
  if (problem) return `Trying again: ${problem}`;
  if (running > 0) return `${running} running`;
  return settled < total ? 'Waiting' : 'Done';
}

const STEPS: Column<Step>[] = [
  { header: 'Probe', cell: ({ title }) => title },
  { header: 'Progress', width: 220, cell: (step) => <Progress label={step.title} {...step} /> },
  { header: 'Now', cell: (step) => <Muted title={statusOf(step)}>{statusOf(step)}</Muted> },
];

function Activity({ id }: { id: string }): ReactNode {
  const query = useQuery(trpc.scans.activity.queryOptions({ id }, { refetchInterval: seconds(1) }));
  return <DataTable label="Work by probe" columns={STEPS} query={query} rowId={({ probe }) => probe} />;
}

const describeSource = ({ location, addresses }: Scan['sources'][number]): string =>
  (location ?? 'The server') + (addresses.length > 0 ? ` (${addresses.join(', ')})` : '');

function Facts({ scan }: { scan: Scan }): ReactNode {
  const { progress, rootAsset } = scan;
  return (
    <KeyValues
      items={{
        Problem: scan.problem,
        Progress: isUnderWay(scan) ? (
          <Progress label="Progress" {...progress} />
        ) : (
          `${plural(progress.settled, 'task')} done`
        ),
        'Not fully checked': progress.unchecked > 0 && (
          <>
            {plural(progress.unchecked, 'task')}.{' '}
            <Link component={RouterLink} to={`/scans/coverage?rootAssetID=${rootAsset.id}`}>
              See the present coverage
            </Link>
          </>
        ),
        'Waits for': scan.waitsFor && `An agent at ${scan.waitsFor}`,
        'Came from': scan.sources.map(describeSource).join('; '),
        Ports: PORTS[scan.ports],
        Started:
          scan.startedAt && `${formatDateTime(scan.startedAt)}, ${scan.isScheduled ? 'by the schedule' : 'on request'}`,
        [scan.endedAt ? 'Took' : 'Running for']: durationOf(scan),
      }}
    />
  );
}

const epochOf = (moment: string | null): number | undefined => (moment ? Date.parse(moment) / 1000 : undefined);

export default function ScanDrawer({ id }: { id: string }): ReactNode {
  const query = useQuery(
    trpc.scans.get.queryOptions(
      { id },
      { refetchInterval: ({ state }) => (state.data && isUnderWay(state.data) ? seconds(1) : false) },
    ),
  );
  return (
    <DrawerLoader kind="Scan" query={query}>
      {(scan) => (
        <DrawerPage
          kind="Scan"
          title={`Scan of ${scan.host ?? scan.rootAsset.value}`}
          link={`/scans/history/${id}`}
          actions={<CancelScan scan={scan} />}
          summary={
            <Row>
              <ScanState scan={scan} />
              <AssetLink asset={scan.rootAsset} />
            </Row>
          }
        >
          <Facts scan={scan} />
          {isUnderWay(scan) ? (
            <Activity id={id} />
          ) : (
            <Section title="What changed while it ran">
              <ChangeTable
                isInDrawer
                scope={{
                  rootAssetID: [scan.rootAssetId],
                  start: epochOf(scan.startedAt ?? scan.endedAt),
                  end: epochOf(scan.endedAt),
                }}
              />
            </Section>
          )}
        </DrawerPage>
      )}
    </DrawerLoader>
  );
}
