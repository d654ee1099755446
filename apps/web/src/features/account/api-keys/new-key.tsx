import { newApiKey } from '@foreshore/shared/schemas/api-keys';
import { days, fromNow } from '@foreshore/shared/time';
import { zodResolver } from '@hookform/resolvers/zod';
import { Button, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { trpc } from '../../../api/client.ts';
import { useSession } from '../../../api/session.ts';
import { CopyField } from '../../../ui/copy.tsx';
import { FormModal } from '../../../ui/form-modal.tsx';
import { CheckInput, SelectInput, TextInput } from '../../../ui/form.tsx';
import { Modal } from '../../../ui/modal.tsx';

const LIFETIMES = { 7: 'In 7 days', 30: 'In 30 days', 90: 'In 90 days', 365: 'In a year', never: 'Never' };

const schema = newApiKey.pick({ name: true, isReadOnly: true }).extend({ lifetime: z.string(), tenant: z.string() });

export function NewKey({ onClose }: { onClose: () => void }): ReactNode {
  const { tenants } = useSession();
  const create = useMutation(trpc.apiKeys.create.mutationOptions({ meta: { failure: false } }));
  const form = useForm({
    resolver: zodResolver(schema),
    defaultValues: { isReadOnly: true, lifetime: '90', tenant: 'all' },
  });

  if (create.data) {
    return (
      <Modal title="Copy the key now" onClose={onClose} actions={<Button onClick={onClose}>Done</Button>}>
        <Typography sx={{ mb: 1.5 }}>It is not shown again.</Typography>
        <CopyField label={create.data.name} value={create.data.key} />
      </Modal>
    );
  }
  return (
    <FormModal
      staysOpen
      title="New API key"
      action="Create"
      form={form}
      onClose={onClose}
      onSubmit={({ lifetime, tenant, ...key }) =>
        create.mutateAsync({
          ...key,
          expiresAt: lifetime === 'never' ? undefined : fromNow(days(Number(lifetime))).toISOString(),
          tenantId: tenant === 'all' ? undefined : tenant,
        })
      }
    >
      <TextInput name="name" label="Name" autoComplete="off" placeholder="What it is for" />
      <SelectInput name="lifetime" label="Expires" options={LIFETIMES} />
      {tenants.length > 1 && (
        <SelectInput
          name="tenant"
          label="Tenant"
          options={{ all: 'All of yours', ...Object.fromEntries(tenants.map(({ id, name }) => [id, name])) }}
        />
      )}
      <CheckInput name="isReadOnly" label="Read-only" />
    </FormModal>
  );
}
