import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import type { Output } from '../../api/types.ts';
import { FormModal } from '../../ui/form-modal.tsx';
import { CheckInput, TextInput } from '../../ui/form.tsx';
import { Row } from '../../ui/layout.tsx';

export type TenantSummary = Output<'instance', 'tenants'>['data'][number];

const limitOf = (text: string): number | null => (text.trim() ? Number(text) : null);

export function TenantModal({ tenant, onClose }: { tenant: TenantSummary; onClose: () => void }): ReactNode {
  const save = useMutation(
    trpc.instance.changeTenant.mutationOptions({ meta: { success: 'Tenant saved', failure: false } }),
  );
  const form = useForm({
    defaultValues: {
      name: tenant.name,
      isApproved: tenant.approvedAt !== null,
      mayScanAllowedNetworks: tenant.mayScanAllowedNetworks,
      maxRoots: String(tenant.maxRoots ?? ''),
      maxNames: String(tenant.maxNames ?? ''),
    },
  });
  return (
    <FormModal
      title={tenant.name}
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={({ maxRoots, maxNames, ...values }) =>
        save.mutateAsync({ ...values, id: tenant.id, maxRoots: limitOf(maxRoots), maxNames: limitOf(maxNames) })
      }
    >
      <TextInput name="name" label="Name" />
      <Row sx={{ alignItems: 'start' }}>
        <TextInput
          name="maxRoots"
          label="Root assets"
          type="number"
          placeholder="No limit"
          hint={`${tenant.usage.roots} in use`}
        />
        <TextInput
          name="maxNames"
          label="Names"
          type="number"
          placeholder="No limit"
          hint={`${tenant.usage.names} in use`}
        />
      </Row>
      <CheckInput name="isApproved" label="Approved: scan the ports of its addresses, not only its sites" />
      <CheckInput name="mayScanAllowedNetworks" label="May scan the private ranges in ALLOWED_NETWORKS" />
    </FormModal>
  );
}
