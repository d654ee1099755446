import { hostLabel } from '@foreshore/shared/hostnames';
import { seconds } from '@foreshore/shared/time';
import { Alert, Stack } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { api, forTenant, queryClient, trpc } from '../../../api/client.ts';
import { useCan, useSession } from '../../../api/session.ts';
import type { Input, Issue } from '../../../api/types.ts';
import { SeverityChip } from '../../../ui/chips.tsx';
import { DrawerLoader, DrawerPage } from '../../../ui/drawer/index.ts';
import { KeyValues } from '../../../ui/key-values.tsx';
import { Row, Section } from '../../../ui/layout.tsx';
import { type Column, DataTable } from '../../../ui/table/index.ts';
import { Muted, Prose } from '../../../ui/text.tsx';
import { withSearch } from '../../../ui/with-search.ts';
import { CommentThread } from '../../../widgets/comment-thread.tsx';
import { CreateTicket } from '../../../widgets/create-ticket.tsx';
import { HostLabel } from '../../../widgets/host-label.tsx';
import { ANSWERS } from '../../issues/drawer/retest.tsx';
import { DueDate, IssueName } from '../../issues/issue-badges.tsx';
import { TenantLink } from '../portfolio-page.tsx';
import { AssignRows, RetestRows, SnoozeRows } from './row-actions.tsx';
import { Assignees, RowBadges, type RowDetail, RowDueDate, type RowProps } from './row-parts.tsx';

const isRetesting = (detail?: RowDetail): boolean => detail?.retests.some(({ state }) => state === 'running') ?? false;

const issueColumns = (tenantId: string): Column<Issue>[] => [
  { header: 'Severity', width: 108, cell: ({ severity }) => <SeverityChip {...severity} /> },
  {
    header: 'Issue',
    cell: (issue) => (
      <TenantLink tenantId={tenantId} path={`/issues/all/${issue.id}`}>
        <IssueName issue={issue} />
      </TenantLink>
    ),
  },
  { header: 'Host', width: 340, cell: (issue) => <HostLabel {...issue} /> },
  { header: 'Due', width: 112, cell: (issue) => <DueDate issue={issue} /> },
];

function Retests({ retests }: Pick<RowDetail, 'retests'>): ReactNode {
  return retests.map(({ id, state, reason, asset, hostnames }) => (
    <Alert key={id} severity={ANSWERS[state][0]}>
      Retest of {hostLabel(asset, hostnames)}: {ANSWERS[state][1]} {reason}
    </Alert>
  ));
}

function Thread({ row, detail: { tenant, comments, members } }: RowProps & { detail: RowDetail }): ReactNode {
  const isStaff = useSession().tenants.some(({ id, isStaff: isStaffThere }) => id === tenant.id && isStaffThere);
  const add = useMutation({
    async mutationFn(comment: Omit<Input<'desk', 'comment'>, 'ids'>) {
      const { skipped } = await api.desk.comment.mutate({ ids: [row.id], ...comment });
      if (skipped) throw new Error(skipped.reasons[0]);
    },
    meta: { failure: false },
  });
  const share = useMutation(trpc.comments.share.mutationOptions({ trpc: forTenant(tenant.id) }));
  const actions = useCan(tenant.id)('update', 'Issue') ? { add: add.mutateAsync, share: share.mutate } : undefined;
  return <CommentThread comments={comments} members={members} isStaff={isStaff} actions={actions} />;
}

function Details({ row, detail }: RowProps & { detail: RowDetail }): ReactNode {
  const { tenant, issues } = detail;
  const all = (
    <TenantLink tenantId={tenant.id} path={withSearch('/issues/open', { actionID: row.actionID })}>
      {row.issuesCount > issues.length ? `See all ${row.issuesCount.toLocaleString('en')}` : 'Open'} at {tenant.name}
    </TenantLink>
  );
  return (
    <>
      <KeyValues
        items={{
          'What to do': <Prose>{row.solution}</Prose>,
          Why: (
            <Stack>
              {row.reasons.map((reason) => (
                <span key={reason}>{reason}</span>
              ))}
            </Stack>
          ),
          Assignee: <Assignees row={row} />,
          Due: row.dueAt && <RowDueDate row={row} />,
        }}
      />
      <Thread row={row} detail={detail} />
      <Section title="Open issues" actions={all}>
        <DataTable label="Issues of the action" columns={issueColumns(tenant.id)} rows={issues} />
      </Section>
    </>
  );
}

export default function RowDrawer({ id }: { id: string }): ReactNode {
  const query = useQuery(
    trpc.desk.row.queryOptions({ id }, { refetchInterval: ({ state }) => isRetesting(state.data) && seconds(1) }),
  );
  const mayEdit = useCan(query.data?.tenant.id)('update', 'Issue');
  const isRunning = isRetesting(query.data);
  // A retest that ends may have closed the row.
  useEffect(
    () => (isRunning ? () => void queryClient.invalidateQueries(trpc.desk.queue.queryFilter()) : undefined),
    [isRunning],
  );

  return (
    <DrawerLoader kind="Action" query={query}>
      {(detail) => {
        const { tenant, row, members, retests } = detail;
        return (
          <DrawerPage
            kind={tenant.name}
            title={row?.title ?? 'Nothing is left to do'}
            summary={
              row && (
                <Row sx={{ flexWrap: 'wrap' }}>
                  <SeverityChip {...row.severity} />
                  <RowBadges row={row} />
                  <Muted>{row.effect}</Muted>
                </Row>
              )
            }
          >
            {row && (
              <Row sx={{ flexWrap: 'wrap', mt: -1.5 }}>
                {mayEdit && (
                  <>
                    <AssignRows ids={[id]} members={members} />
                    <SnoozeRows ids={[id]} isSnoozed={row.snoozedUntil !== null} />
                    <RetestRows ids={[id]} isRunning={isRunning} />
                  </>
                )}
                <CreateTicket tenantId={tenant.id} subject={{ actionID: row.actionID }} url={row.jiraIssueUrl} />
              </Row>
            )}
            {retests.length > 0 && (
              <Stack spacing={1}>
                <Retests retests={retests} />
              </Stack>
            )}
            {row ? <Details row={row} detail={detail} /> : <Muted>None of this action's issues is open.</Muted>}
          </DrawerPage>
        );
      }}
    </DrawerLoader>
  );
}
