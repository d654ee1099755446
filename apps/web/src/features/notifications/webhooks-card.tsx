import { type Webhook, WEBHOOK_KINDS, type WebhookKind } from '@foreshore/shared/schemas/webhooks';
import { plural } from '@foreshore/shared/text';
import { Button, Link, Stack } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { Card, Row, Spacer } from '../../ui/layout.tsx';
import { Link as RouterLink } from '../../ui/link.tsx';
import { Mono, Muted, Truncated } from '../../ui/text.tsx';
import { OriginBadge, useSharing } from '../../widgets/sharing.tsx';
import { WebhookModal } from './webhook-modal.tsx';

const SIEMS = ['splunk', 'sentinel', 'syslog'] as const;

function WebhookRow({ webhook, onEdit }: { webhook: Webhook; onEdit: () => void }): ReactNode {
  const { id, kind, host, events, query, isInherited } = webhook;
  const mayChange = useCan()('update', 'Integration');
  const test = useMutation(
    trpc.webhooks.test.mutationOptions({
      meta: { success: 'Test event delivered', failure: 'Failed to deliver the test event' },
    }),
  );
  const remove = useMutation(trpc.webhooks.remove.mutationOptions());
  const question = {
    title: `Stop sending to ${host}?`,
    body: 'Its settings and secrets are deleted.',
    action: 'Remove',
    isDangerous: true,
  };
  const actions = [
    { label: 'Send a test event', onClick: () => test.mutate({ id }) },
    { label: webhook.problem ? 'Turn on again' : 'Edit', onClick: onEdit },
    useSharing()(webhook),
    { label: 'Remove', isDangerous: true, onClick: async () => (await confirm(question)) && remove.mutate({ id }) },
  ];
  return (
    <Row sx={{ minHeight: 52 }}>
      <Stack sx={{ flex: 1, minWidth: 0 }}>
        <Truncated>
          <Mono>{host}</Mono>
        </Truncated>
        <Truncated>
          <Muted>{[WEBHOOK_KINDS[kind].name, plural(events.length, 'event'), query].filter(Boolean).join(' · ')}</Muted>
        </Truncated>
      </Stack>
      <OriginBadge origin={webhook} />
      {!isInherited && mayChange && <ActionMenu icon label={`Actions for ${host}`} actions={actions} />}
    </Row>
  );
}

export default function WebhooksCard(): ReactNode {
  const [editing, setEditing] = useState<Webhook | WebhookKind>();
  const mayAdd = useCan()('add', 'Integration');
  const webhooks = useQuery(trpc.webhooks.list.queryOptions({ size: 100 })).data?.data;
  return (
    <Card title="Webhooks and SIEM" description="Events for Splunk, Microsoft Sentinel, syslog or your own systems.">
      {webhooks?.length === 0 && <Muted>None yet.</Muted>}
      {webhooks?.map((webhook) => (
        <WebhookRow key={webhook.id} webhook={webhook} onEdit={() => setEditing(webhook)} />
      ))}
      <Row sx={{ mt: 1.5, flexWrap: 'wrap' }}>
        {mayAdd && (
          <>
            <ActionMenu
              label="Connect a SIEM"
              actions={SIEMS.map((kind) => ({ label: WEBHOOK_KINDS[kind].name, onClick: () => setEditing(kind) }))}
            />
            <Button size="small" onClick={() => setEditing('webhook')}>
              Add a webhook
            </Button>
          </>
        )}
        <Spacer />
        <Link component={RouterLink} to="/integrations/deliveries">
          Delivery log of all channels
        </Link>
      </Row>
      {editing && <WebhookModal subject={editing} onClose={() => setEditing(undefined)} />}
    </Card>
  );
}
