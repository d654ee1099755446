import { seconds } from '@foreshore/shared/time';
import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { LIST, trpc } from '../../api/client.ts';
import { downloadCsv } from '../../api/download.ts';
import { useCan } from '../../api/session.ts';
import type { Output } from '../../api/types.ts';
import { confirm } from '../../ui/confirm.tsx';
import { DrawerLoader, DrawerPage } from '../../ui/drawer/index.ts';
import { formatDateTime } from '../../ui/format.ts';
import { IconAction } from '../../ui/icon-action.tsx';
import { Row, Section } from '../../ui/layout.tsx';
import { LocalParams, OwnParams } from '../../ui/param-store.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted } from '../../ui/text.tsx';
import { DeliveryBadge } from '../../widgets/delivery-badge.tsx';
import { Drafts } from './drafts.tsx';
import { downloadPdf, type Report } from './generate.ts';
import { ReportForm } from './report-form.tsx';
import { TierReport } from './tier-report.tsx';

type Run = Output<'reports', 'runs'>['data'][number];

function recipientsOf({ sentTo, mails, problem, isHeld }: Run): ReactNode {
  if (problem) return problem;
  if (isHeld) return <Muted>Waits to be released</Muted>;
  if (mails.length === 0) return sentTo.join(', ') || <Muted>Not mailed</Muted>;
  return mails.map(({ recipient, state, problem: cause }) => (
    <Row key={recipient}>
      {recipient} <DeliveryBadge state={state} hint={cause ?? undefined} />
    </Row>
  ));
}

const RUN_COLUMNS: Column<Run>[] = [
  { header: 'Generated', width: 190, cell: ({ endedAt }) => (endedAt ? formatDateTime(endedAt) : 'Running') },
  { header: 'To', cell: recipientsOf },
];

function Runs({ report }: { report: Report }): ReactNode {
  const paging = usePaging({ size: 10 });
  return (
    <DataTable
      label="Runs"
      columns={RUN_COLUMNS}
      query={useQuery(
        trpc.reports.runs.queryOptions(
          { id: report.id, ...paging },
          {
            ...LIST,
            refetchInterval: ({ state }) =>
              state.data?.data.some(
                ({ endedAt, mails }) => !endedAt || mails.some((mail) => mail.state === 'pending' && !mail.problem),
              )
                ? seconds(1)
                : LIST.refetchInterval,
          },
        ),
      )}
      paging={paging}
      empty={<EmptyState title="It has not been generated yet" />}
      rowActions={({ id, endedAt, problem }) =>
        endedAt &&
        !problem && <IconAction label="Download this run" icon={Download} onClick={() => downloadPdf(report, id)} />
      }
    />
  );
}

function SavedReport({ report }: { report: Report }): ReactNode {
  const { id, name } = report;
  const navigate = useNavigate();
  const meta = { success: 'Report deleted successfully', failure: 'Failed to delete report' };
  const remove = useMutation(trpc.reports.remove.mutationOptions({ meta, onMutate: () => navigate('/reports') }));
  const question = {
    title: `Delete ${name}?`,
    body: 'Its schedule and all its files are deleted too.',
    action: 'Delete',
    isDangerous: true,
  };
  const actions = (
    <>
      {(report.type.id === 'attestation' ? ['scans', 'hosts'] : ['issues']).map((list) => (
        <Button key={list} size="small" onClick={() => downloadCsv(`/reports/${id}/${list}`)}>
          All {list} as CSV
        </Button>
      ))}
      {useCan()('delete', 'Report') && !report.isFromTier && (
        <Button size="small" color="error" onClick={async () => (await confirm(question)) && remove.mutate({ id })}>
          Delete
        </Button>
      )}
    </>
  );
  return (
    <DrawerPage kind="Edit | Report" title={name} link={`/reports/${id}`} actions={actions}>
      <Drafts report={report} />
      <LocalParams>{report.isFromTier ? <TierReport report={report} /> : <ReportForm report={report} />}</LocalParams>
      <Section title="Runs">
        <OwnParams name="runs">
          <Runs report={report} />
        </OwnParams>
      </Section>
    </DrawerPage>
  );
}

export default function ReportDrawer({ id }: { id: string }): ReactNode {
  const query = useQuery(trpc.reports.get.queryOptions({ id }, { enabled: id !== 'new' }));
  if (id !== 'new')
    return (
      <DrawerLoader kind="Edit | Report" query={query}>
        {(report) => <SavedReport key={id} report={report} />}
      </DrawerLoader>
    );
  return (
    <DrawerPage kind="New | Report" title="New report" link="/reports/new">
      <LocalParams>
        <ReportForm />
      </LocalParams>
    </DrawerPage>
  );
}
