import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { api, trpc } from '../../../api/client.ts';
import { useSession } from '../../../api/session.ts';
import { switchTenant } from '../../../api/tenant.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { TextInput } from '../../../ui/form.tsx';
import { splitList } from '../../../ui/format.ts';
import { inputOf, RecordFields, valuesOf } from './record-fields.tsx';

const BLANK = { ...valuesOf(), roots: '' };

export function AddCustomerModal({ onClose }: { onClose: () => void }): ReactNode {
  const add = useMutation(trpc.customers.add.mutationOptions({ meta: { failure: false } }));
  const { isOperator } = useSession();
  const form = useForm({ defaultValues: BLANK });

  async function submit({ roots, ...record }: typeof BLANK): Promise<void> {
    // If only the approval failed, a second try must not add the customer again.
    const { id } = add.data ?? (await add.mutateAsync({ ...inputOf(record), roots: splitList(roots) }));
    if (isOperator && record.authorisedBy.trim()) await api.rootApprovals.approve.mutate({ filter: { tenantID: id } });
    switchTenant(id, '/management/root-assets');
  }

  return (
    <FormModal title="Add a customer" action="Add" form={form} onClose={onClose} onSubmit={submit}>
      <TextInput name="name" label="Name" hint="All the rest is optional." />
      <TextInput
        multiline
        minRows={2}
        name="roots"
        label="Root assets"
        hint="Domains, addresses or ranges, one on a line. Each is scanned once it is verified or an operator approves it."
      />
      <RecordFields
        authoriserHint={
          isOperator
            ? 'Name the person at the customer who allows scanning, and these roots are approved under your name and scanned at once.'
            : 'The person at the customer who allows scanning.'
        }
      />
    </FormModal>
  );
}
