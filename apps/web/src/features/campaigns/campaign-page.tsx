import { truncate } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { Alert, Button, Tab, Tabs } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { FileText, Lock, LockOpen, Mail, Pencil, RefreshCw, Ticket, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import { queryClient, trpc } from '../../api/client.ts';
import { download } from '../../api/download.ts';
import { useSession } from '../../api/session.ts';
import { inTenant } from '../../api/tenant.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { Page } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { EditCampaign } from './campaign-form.tsx';
import type { Campaign } from './parts.tsx';
import { SendModal } from './send-modal.tsx';
import { Summary } from './summary.tsx';
import { Assets, Customers, Messages } from './tables.tsx';

const VIEWS = { customers: 'Customers', assets: 'Assets', told: 'Who was told' };

const ASK_FOR_TICKETS = {
  title: 'Open tickets?',
  body: 'Each tenant that is or may be affected gets one ticket in its tracker, with the text of its advisory.',
  action: 'Open tickets',
};
const ASK_TO_REMOVE = {
  title: 'Remove this campaign?',
  body: 'Its verdicts go with it.',
  action: 'Remove',
  isDangerous: true,
};

interface Props {
  campaign: Campaign;
}

function Actions({ campaign, onPreview }: Props & { onPreview: () => void }): ReactNode {
  const { id, state, mayAct, mayChange, tenant, customers } = campaign;
  const navigate = useNavigate();
  const session = useSession();
  const [isEditing, setIsEditing] = useState(false);
  const check = useMutation(trpc.campaigns.check.mutationOptions({ meta: { success: 'Checking again' } }));
  const tickets = useMutation(trpc.campaigns.openTickets.mutationOptions({ meta: { success: 'Tickets opened' } }));
  const update = useMutation(trpc.campaigns.update.mutationOptions());
  const remove = useMutation(
    trpc.campaigns.remove.mutationOptions({ onSuccess: () => navigate(inTenant('/campaigns', session.tenant?.id)) }),
  );
  const isOpen = state !== 'closed';
  const maySend = mayAct && state === 'active';
  const menu = [
    maySend &&
      customers.affected + customers['version-unknown'] > 0 && {
        label: 'Open tickets',
        icon: Ticket,
        onClick: async () => (await confirm(ASK_FOR_TICKETS)) && tickets.mutate({ id }),
      },
    isOpen &&
      tenant !== null &&
      customers.clear > 0 && {
        label: 'Save the statement',
        icon: FileText,
        onClick: () => download(`/campaigns/${id}/statement`, 'statement.pdf'),
      },
    mayChange && isOpen && { label: 'Edit', icon: Pencil, onClick: () => setIsEditing(true) },
    mayChange && isOpen && { label: 'Close', icon: Lock, onClick: () => update.mutate({ id, state: 'closed' }) },
    mayChange && !isOpen && { label: 'Reopen', icon: LockOpen, onClick: () => update.mutate({ id, state: 'active' }) },
    mayChange && {
      label: 'Remove',
      icon: Trash2,
      isDangerous: true,
      onClick: async () => (await confirm(ASK_TO_REMOVE)) && remove.mutate({ id }),
    },
  ];
  return (
    <>
      {mayAct && isOpen && (
        <Button startIcon={<RefreshCw />} loading={check.isPending} onClick={() => check.mutate({ id })}>
          Check again now
        </Button>
      )}
      {isOpen && (
        <Button variant={maySend ? 'contained' : undefined} startIcon={<Mail />} onClick={onPreview}>
          {maySend ? 'Preview and send' : 'Preview'}
        </Button>
      )}
      {mayChange && state === 'draft' && (
        <Button variant="contained" loading={update.isPending} onClick={() => update.mutate({ id, state: 'active' })}>
          Start
        </Button>
      )}
      <ActionMenu icon label="More actions" actions={menu} />
      {isEditing && <EditCampaign campaign={campaign} onClose={() => setIsEditing(false)} />}
    </>
  );
}

/** The lists are read again whenever the counts move. */
function useListsInStep({ customers, assets, checks }: Campaign): void {
  const counts = JSON.stringify([customers, assets, checks.pending > 0]);
  useEffect(() => {
    void queryClient.invalidateQueries(trpc.campaigns.customers.queryFilter(), { cancelRefetch: false });
    void queryClient.invalidateQueries(trpc.campaigns.assets.queryFilter(), { cancelRefetch: false });
  }, [counts]);
}

function Opened({ campaign }: Props): ReactNode {
  const params = useViewParams();
  const [sending, setSending] = useState<{ only?: string }>();
  useListsInStep(campaign);
  const views = campaign.tenant ? (['assets', 'told'] as const) : (['customers', 'assets', 'told'] as const);
  const view = params.oneOf('view', views) ?? views[0];
  const actions = <Actions campaign={campaign} onPreview={() => setSending({ only: campaign.tenant?.id })} />;
  return (
    <Page title={truncate(campaign.name, 50)} actions={actions}>
      {campaign.state === 'draft' && (
        <Alert severity="info">
          CISA has listed this as exploited, and the last scans saw the product. Nobody can be written to until the
          campaign is started. Edit it to add the affected versions and your advice.
        </Alert>
      )}
      <Summary campaign={campaign} />
      <Tabs value={view} onChange={(_, chosen: string) => params.set({ view: chosen })}>
        {views.map((name) => (
          <Tab key={name} value={name} label={VIEWS[name]} />
        ))}
      </Tabs>
      {view === 'customers' && <Customers campaign={campaign} onPreview={(only) => setSending({ only })} />}
      {view === 'assets' && <Assets campaign={campaign} />}
      {view === 'told' && <Messages campaign={campaign} />}
      {sending && <SendModal campaign={campaign} only={sending.only} onClose={() => setSending(undefined)} />}
    </Page>
  );
}

export default function CampaignPage(): ReactNode {
  const { campaignId: id = '' } = useParams();
  const query = useQuery(
    trpc.campaigns.get.queryOptions(
      { id },
      { refetchInterval: ({ state }) => (state.data?.checks.pending ? seconds(2) : seconds(30)) },
    ),
  );
  return <Loaded query={query}>{(campaign) => <Opened campaign={campaign} />}</Loaded>;
}
