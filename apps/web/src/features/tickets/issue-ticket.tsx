import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { CreateTicket } from '../../widgets/create-ticket.tsx';

export default function IssueTicket({ issueId: id }: { issueId: string }): ReactNode {
  const { data: issue } = useQuery(trpc.issues.get.queryOptions({ id }));
  return issue && <CreateTicket key={id} subject={{ id }} url={issue.jiraIssueUrl} />;
}
