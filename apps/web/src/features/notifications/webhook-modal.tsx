import type { NoticeType } from '@foreshore/shared/schemas/notifications';
import {
  ISSUE_EVENTS,
  type Webhook,
  WEBHOOK_FIELDS,
  WEBHOOK_FORMATS,
  WEBHOOK_KINDS,
  type WebhookChange,
  type WebhookFields,
  type WebhookFormat,
  type WebhookKind,
} from '@foreshore/shared/schemas/webhooks';
import { Alert, Button, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { CopyField } from '../../ui/copy.tsx';
import { FormModal } from '../../ui/form-modal.tsx';
import { SelectInput, TextInput } from '../../ui/form.tsx';
import { Modal } from '../../ui/modal.tsx';
import { toast } from '../../ui/toast.ts';
import { EventsInput, FilterInput, type HeaderRows, HeadersInput, SettingInput } from './webhook-inputs.tsx';

interface Values extends WebhookFields {
  url: string;
  format: WebhookFormat;
  headers: HeaderRows;
  query: string;
  events: NoticeType[];
}

/** An empty secret keeps the one that is stored, except that a client key goes with its certificate. */
function changeIn(kind: WebhookKind, values: Values): WebhookChange {
  const { url, headers, query, events } = values;
  const rows = headers?.filter(({ name, value }) => name || value);
  const change: WebhookChange = {
    url: url || undefined,
    headers: rows && Object.fromEntries(rows.map(({ name, value }) => [name.trim(), value])),
    query,
    events,
  };
  for (const name of WEBHOOK_FIELDS) {
    const field = WEBHOOK_KINDS[kind].fields[name];
    if (field && (values[name] || !field.isSecret)) change[name] = values[name];
  }
  return change.clientCertificate === '' ? { clientKey: '', ...change } : change;
}

function SigningSecret(props: { secret: string; testProblem: string | null; onClose: () => void }): ReactNode {
  const { secret, testProblem, onClose } = props;
  return (
    <Modal title="Webhook added" onClose={onClose} actions={<Button onClick={onClose}>Done</Button>}>
      <Alert severity={testProblem ? 'warning' : 'success'} sx={{ mb: 1.5 }}>
        {testProblem
          ? `${testProblem} to the test event. Check its headers or give it this secret, then send another test event.`
          : 'The endpoint took a test event.'}
      </Alert>
      <Typography sx={{ mb: 1.5 }}>
        Verify each message with this secret and a Standard Webhooks library. It is shown only now.
      </Typography>
      <CopyField label="Signing secret" value={secret} />
    </Modal>
  );
}

/** `subject` is the webhook to change, or the kind to add. */
export function WebhookModal({ subject, onClose }: { subject: Webhook | WebhookKind; onClose: () => void }): ReactNode {
  const [kind, webhook] = typeof subject === 'string' ? [subject] : [subject.kind, subject];
  const { name: kindName, url: address, fields } = WEBHOOK_KINDS[kind];
  const isPlain = kind === 'webhook';
  const add = useMutation(trpc.webhooks.add.mutationOptions({ meta: { failure: false } }));
  const change = useMutation(trpc.webhooks.change.mutationOptions({ meta: { success: 'Saved', failure: false } }));
  const form = useForm<Values>({
    defaultValues: {
      url: '',
      format: isPlain ? 'single' : 'ocsf',
      headers: webhook?.headerNames.length ? null : [],
      query: webhook?.query ?? '',
      events: webhook?.events ?? ISSUE_EVENTS,
      ...(kind === 'sentinel' && { stream: 'Custom-Foreshore' }),
      ...webhook?.options,
    },
  });

  async function save(values: Values): Promise<void> {
    if (webhook) await change.mutateAsync({ ...changeIn(kind, values), id: webhook.id });
    else {
      const { secret } = await add.mutateAsync({
        ...changeIn(kind, values),
        kind,
        url: values.url,
        format: values.format,
      });
      if (secret) return;
      toast.success('Connected, and a test event was sent');
    }
    onClose();
  }

  if (add.data?.secret) return <SigningSecret {...add.data} secret={add.data.secret} onClose={onClose} />;
  const titleOfNew = isPlain ? 'Add a webhook' : `Connect ${kindName}`;
  return (
    <FormModal
      staysOpen
      title={webhook ? `${kindName}: ${webhook.host}` : titleOfNew}
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={save}
    >
      <TextInput
        name="url"
        label={address.label}
        placeholder={webhook ? webhook.host : address.example}
        hint={webhook && 'Leave it empty to keep it.'}
        autoComplete="off"
      />
      {Object.entries(fields).map(([name, field]) => (
        <SettingInput key={name} name={name} field={field} isEditing={webhook !== undefined} />
      ))}
      {isPlain && !webhook && <SelectInput name="format" label="Format" options={WEBHOOK_FORMATS} />}
      {isPlain && <HeadersInput storedNames={webhook?.headerNames ?? []} />}
      <FilterInput />
      <EventsInput />
    </FormModal>
  );
}
