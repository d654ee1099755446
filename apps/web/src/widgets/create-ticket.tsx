import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, trpc } from '../api/client.ts';
import { useCan } from '../api/session.ts';
import { toast } from '../ui/toast.ts';

/** Creates a Jira ticket for an issue or a fix-first action, or leads to the one that there is. */
export function CreateTicket({
  subject,
  url,
}: {
  subject: { id: string } | { actionID: string };
  url?: string | null;
}): ReactNode {
  const mayCreate = useCan()('update', 'Issue');
  const { data: isConnected } = useQuery(trpc.jira.isConnected.queryOptions(undefined, { enabled: mayCreate }));
  const create = useMutation({
    mutationFn: () => ('id' in subject ? api.jira.ticketIssue.mutate(subject) : api.jira.ticketAction.mutate(subject)),
    meta: { success: 'Jira ticket has been created', failure: 'Failed to create Jira ticket' },
  });
  const href = url ?? create.data?.url;
  if (href) {
    return (
      <Button size="small" href={href} target="_blank" rel="noreferrer" endIcon={<ExternalLink />}>
        View Jira ticket
      </Button>
    );
  }
  const warn = (): void => toast.info('Jira is not configured', 'An admin can connect it under Integrations.');
  return (
    mayCreate && (
      <Button
        size="small"
        loading={create.isPending}
        onClick={() => (isConnected === false ? warn() : create.mutate())}
      >
        Create Jira ticket
      </Button>
    )
  );
}
