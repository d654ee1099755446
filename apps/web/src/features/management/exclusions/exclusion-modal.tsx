import type { ExclusionKind } from '@foreshore/shared/exclusions';
import { newExclusion } from '@foreshore/shared/schemas/roots';
import { zodResolver } from '@hookform/resolvers/zod';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { SelectInput, TextInput } from '../../../ui/form.tsx';
import { toast } from '../../../ui/toast.ts';

export const KIND_NAMES: Record<ExclusionKind, string> = {
  name: 'One name',
  subtree: 'A name and all below it',
  address: 'One address',
  range: 'A range of addresses',
};

const NAME_HINT = 'Its address is still scanned if another of your names points there.';
const ADDRESS_HINT = 'No packet goes there, under any name.';

const GUIDANCE: Record<ExclusionKind, { placeholder: string; hint: string }> = {
  name: { placeholder: 'legacy.example.com', hint: NAME_HINT },
  subtree: { placeholder: 'lab.example.com', hint: NAME_HINT },
  address: { placeholder: '192.0.2.7', hint: ADDRESS_HINT },
  range: { placeholder: '192.0.2.0/28', hint: ADDRESS_HINT },
};

export function ExclusionModal({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm({ resolver: zodResolver(newExclusion), defaultValues: { kind: 'name' } });
  const kind = useWatch({ control: form.control, name: 'kind' });
  const add = useMutation(
    trpc.exclusions.add.mutationOptions({
      meta: { failure: false },
      onSuccess: ({ value, hasMatches }) =>
        hasMatches
          ? toast.success('Exclusion added')
          : toast.info(
              'Exclusion added, but it matches nothing',
              `No asset that is known so far falls under ${value}. Check its spelling.`,
            ),
    }),
  );
  return (
    <FormModal
      title="Add an exclusion"
      action="Exclude"
      form={form}
      onSubmit={(values) => add.mutateAsync(values)}
      onClose={onClose}
    >
      <SelectInput name="kind" label="What to exclude" options={KIND_NAMES} />
      <TextInput name="value" label="Value" {...GUIDANCE[kind]} />
      <TextInput name="reason" label="Reason (optional)" hint="Every member of the tenant can read it." />
    </FormModal>
  );
}
