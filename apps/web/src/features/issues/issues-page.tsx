import { useQueries } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { trpc } from '../../api/client.ts';
import { Page } from '../../ui/page.tsx';
import { IssueTable } from './issue-table.tsx';
import { ISSUE_LISTS } from './lists.ts';

export default function IssuesPage(): ReactNode {
  const [, , current] = useLocation().pathname.split('/');
  const list = ISSUE_LISTS.find(({ path }) => path === current);
  const counts = useQueries({
    queries: ISSUE_LISTS.map(({ status }) => trpc.issues.list.queryOptions({ status: status && [status], size: 1 })),
  });
  const tabs = ISSUE_LISTS.map(({ label, path }, index) => ({
    label,
    to: `/issues/${path}`,
    count: counts[index]?.data?.pagination.totalItems,
  }));
  return (
    <Page title="Issues" tabs={tabs}>
      <IssueTable key={current} label="Issues" scope={{ status: list?.status && [list.status] }} />
    </Page>
  );
}
