import type { FiledTicket } from '@foreshore/shared/schemas/tickets';
import { plural } from '@foreshore/shared/text';
import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { ExternalLink, TicketPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, forTenant } from '../api/client.ts';
import { useCan } from '../api/session.ts';
import type { Input } from '../api/types.ts';
import { capitalised } from '../ui/format.ts';
import { IconAction } from '../ui/icon-action.tsx';
import { shortcut } from '../ui/shortcut.ts';
import { toast } from '../ui/toast.ts';

type Subject = { id: string } | Input<'tickets', 'forAction'> | Input<'tickets', 'forSelection'>;

function ticketFor(subject: Subject, tenantId?: string): Promise<FiledTicket> {
  const options = forTenant(tenantId);
  if ('id' in subject) return api.tickets.forIssue.mutate(subject, options);
  return 'actionID' in subject
    ? api.tickets.forAction.mutate(subject, options)
    : api.tickets.forSelection.mutate(subject, options);
}

function tellOf({ key, isNew, added }: FiledTicket, noun: string): void {
  if (isNew) return toast.success(`${capitalised(noun)} has been created`, key);
  const more = added > 0 ? `, and now covers ${plural(added, 'more issue')}` : '';
  return toast.info('No new ticket was created', `${key} is still open${more}.`);
}

interface Props {
  subject: Subject;
  /** Of the ticket that it has. */
  url?: string | null;
  /** For a subject in another tenant than the page's. */
  tenantId?: string;
}

/** Creates a ticket for an issue, a selection of them or a fix-first action, or leads to the one that there is. */
export function CreateTicket({ subject, url, tenantId }: Props): ReactNode {
  const mayCreate = useCan(tenantId)('update', 'Issue');
  const { data: tracker } = useQuery({
    queryKey: ['tracker', tenantId],
    queryFn: () => api.tracker.summary.query(undefined, forTenant(tenantId)),
  });
  const noun = tracker?.url ? `${tracker.name} ticket` : 'ticket';
  const create = useMutation({
    mutationFn: () => ticketFor(subject, tenantId),
    meta: { failure: `Failed to create ${noun}` },
    onSuccess: (filed) => tellOf(filed, noun),
  });
  const href = create.data?.url ?? url;
  if (href) {
    return (
      <>
        <Button size="small" href={href} target="_blank" rel="noreferrer" endIcon={<ExternalLink />}>
          View {tracker?.url && href.startsWith(tracker.url) ? noun : 'ticket'}
        </Button>
        {mayCreate && tracker?.isReady && (
          <IconAction
            label="New ticket, if this one is done or deleted"
            icon={TicketPlus}
            loading={create.isPending}
            onClick={() => create.mutate()}
          />
        )}
      </>
    );
  }
  const warn = (): void => toast.info('No tracker is connected', 'An admin can connect one under Integrations.');
  return (
    mayCreate && (
      <Button
        size="small"
        {...shortcut('t')}
        loading={create.isPending}
        onClick={() => (tracker === null ? warn() : create.mutate())}
      >
        Create {noun}
      </Button>
    )
  );
}
