import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { IssueTable } from './issue-table.tsx';
import { IssuesPage } from './issues-page.tsx';
import { ISSUE_LISTS } from './lists.ts';

export default function ListPage(): ReactNode {
  const [, , current] = useLocation().pathname.split('/');
  const status = ISSUE_LISTS.find(({ path }) => path === current)?.status;
  return (
    <IssuesPage>
      <IssueTable
        key={current}
        label={status ? `Issues: ${status}` : 'Issues'}
        scope={{ status: status && [status] }}
      />
    </IssuesPage>
  );
}
