import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { Page } from '../../ui/page.tsx';
import { ISSUE_LISTS } from './lists.ts';

const STATUSES = ISSUE_LISTS.flatMap(({ status }) => status ?? []);

export function IssuesPage({ actions, children }: { actions?: ReactNode; children: ReactNode }): ReactNode {
  const counts = useQueries({
    queries: ISSUE_LISTS.map(({ status }) =>
      trpc.stats.issues.queryOptions({ status: status ? [status] : STATUSES }, LIST),
    ),
  });
  const tabs = [
    { label: 'Overview', to: '/issues/overview' },
    { label: 'Fix first', to: '/issues/fix-first' },
    ...ISSUE_LISTS.map(({ label, path }, index) => ({
      label,
      to: `/issues/${path}`,
      count: counts[index]?.data?.total,
    })),
    { label: 'Imports', to: '/issues/imports' },
    { label: 'Rules', to: '/issues/rules' },
    { label: 'Due dates', to: '/issues/due-dates' },
  ];
  return (
    <Page title="Issues" tabs={tabs} actions={actions}>
      {children}
    </Page>
  );
}
