import type { AutomaticTickets, TrackerKind, TrackerSettings } from '@foreshore/shared/schemas/tickets';
import { Alert, Button, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { KeyValues } from '../../ui/key-values.tsx';
import { Card, Row } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { OriginBadge, useSharing } from '../../widgets/sharing.tsx';
import { CustomersModal } from './customers-modal.tsx';
import { LoginModal } from './login-modal.tsx';
import { OptionsModal } from './options-modal.tsx';

const FORGET = {
  title: 'Disconnect the tracker?',
  body: 'The saved login and settings are deleted. Tickets that exist stay where they are.',
  action: 'Delete the settings',
  isDangerous: true,
};

function ruleOf({ minRating, kev, maxPerDay }: AutomaticTickets): string {
  const cases = [minRating && `${minRating} and above`, kev && 'KEV'].filter(Boolean);
  return cases.length > 0 ? `For ${cases.join(', and ')}; at most ${maxPerDay} a day` : 'Off';
}

function Settings({ kind, saved }: { kind: TrackerKind; saved: TrackerSettings }): ReactNode {
  return (
    <>
      <KeyValues
        items={{
          Tracker: kind.name,
          URL: saved.url,
          ...Object.fromEntries(kind.options.map(({ name, label }) => [label, saved.options[name]?.name])),
          'Automatic tickets': saved.isReady && ruleOf(saved.automatic),
        }}
      />
      {!saved.isReady && (
        <Alert severity="warning" sx={{ mt: 1.5 }}>
          No tickets can be created until {saved.isInherited ? 'your provider chooses' : 'you choose'} where they go.
        </Alert>
      )}
    </>
  );
}

export default function TrackerCard(): ReactNode {
  const [modal, setModal] = useState<'options' | 'customers' | { logInTo: TrackerKind }>();
  const query = useQuery(trpc.tracker.get.queryOptions());
  const kinds = useQuery(trpc.tracker.kinds.queryOptions({})).data?.data ?? [];
  const remove = useMutation(
    trpc.tracker.remove.mutationOptions({ meta: { failure: 'Failed to delete integration' } }),
  );
  const connect = useMutation(trpc.tracker.connect.mutationOptions({ onSuccess: () => setModal('options') }));
  const can = useCan();
  const sharing = useSharing();
  const saved = query.data;
  const kind = kinds.find(({ id }) => id === saved?.tracker);
  const own = saved && !saved.isInherited ? saved : undefined;
  const mayChange = can('update', 'Integration');
  const close = (): void => setModal(undefined);
  const start = (chosen: TrackerKind): void =>
    chosen.login.length > 0 ? setModal({ logInTo: chosen }) : connect.mutate({ tracker: chosen.id });

  const actions = saved && (
    <>
      <OriginBadge origin={saved} />
      {own && kind && mayChange && (
        <ActionMenu
          icon
          label="More for tickets"
          actions={[
            sharing(own),
            kind.login.length > 0 && { label: 'Replace the login', onClick: () => start(kind) },
            { label: 'Disconnect', isDangerous: true, onClick: async () => (await confirm(FORGET)) && remove.mutate() },
          ]}
        />
      )}
    </>
  );
  return (
    <Card
      title="Tickets"
      description="For issues and fix-first actions. Closing one starts a retest."
      actions={actions}
    >
      <Loaded query={query}>
        {(settings) =>
          settings ? (
            kind && <Settings kind={kind} saved={settings} />
          ) : (
            <Typography color="textSecondary">{kinds.map(({ name }) => name).join(', ')}</Typography>
          )
        }
      </Loaded>
      {mayChange && saved !== undefined && (
        <Row sx={{ mt: 1.5 }}>
          {own ? (
            <Button onClick={() => setModal('options')}>Configure</Button>
          ) : (
            <ActionMenu
              label={saved ? 'Connect your own' : 'Connect a tracker'}
              actions={kinds.map((one) => ({ label: one.name, onClick: () => start(one) }))}
            />
          )}
          {own?.isShared && can('update', 'Instance') && (
            <Button onClick={() => setModal('customers')}>Map customers</Button>
          )}
        </Row>
      )}
      {typeof modal === 'object' && (
        <LoginModal
          kind={modal.logInTo}
          saved={own}
          onDone={(isReady) => setModal(own && isReady ? undefined : 'options')}
          onClose={close}
        />
      )}
      {modal === 'options' && own && kind && <OptionsModal kind={kind} saved={own} onClose={close} />}
      {modal === 'customers' && kind && <CustomersModal kind={kind} onClose={close} />}
    </Card>
  );
}
