import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { FormModal } from '../../ui/form-modal.tsx';
import { TextInput } from '../../ui/form.tsx';

export function AddCustomerModal({ onClose }: { onClose: () => void }): ReactNode {
  const add = useMutation(trpc.customers.add.mutationOptions({ meta: { success: 'Customer added', failure: false } }));
  const form = useForm({ defaultValues: { name: '', roots: '' } });
  return (
    <FormModal
      title="Add a customer"
      action="Add"
      form={form}
      onClose={onClose}
      onSubmit={({ name, roots }) => add.mutateAsync({ name, roots: roots.split(/[\s,;]+/).filter(Boolean) })}
    >
      <TextInput name="name" label="Name" />
      <TextInput
        multiline
        minRows={3}
        name="roots"
        label="Root assets"
        hint="Domains, addresses or ranges, one on a line. Each is scanned once it is verified or an operator approves it."
      />
    </FormModal>
  );
}
