import { reportRecipients } from '@foreshore/shared/schemas/reports';
import { zodResolver } from '@hookform/resolvers/zod';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { api } from '../../api/client.ts';
import { FormModal } from '../../ui/form-modal.tsx';
import { TextInput } from '../../ui/form.tsx';
import { splitList } from '../../ui/format.ts';
import type { Report } from './generate.ts';

const schema = z.object({
  recipients: z.string().superRefine((text, context) => {
    const problem = reportRecipients.safeParse(splitList(text)).error?.issues[0];
    if (problem) context.addIssue(problem.message);
  }),
});

interface Props {
  /** The recipients of the schedule, if there is one. */
  usual: string;
  /** Saves the editor, so that what is sent is what it shows. */
  save: () => Promise<Report>;
  onClose: () => void;
}

export function SendModal({ usual, save, onClose }: Props): ReactNode {
  const form = useForm({ resolver: zodResolver(schema), defaultValues: { recipients: usual } });
  const send = useMutation({
    mutationFn: async (recipients: string[]) => api.reports.send.mutate({ id: (await save()).id, recipients }),
    // Saving a new report closes this modal, so a failure needs a toast to be seen.
    meta: {
      success: 'The report is being generated. Its runs show what becomes of each mail.',
      failure: 'Failed to send report',
    },
  });
  return (
    <FormModal
      title="Send this report"
      action="Send"
      form={form}
      onClose={onClose}
      onSubmit={({ recipients }) => send.mutateAsync(splitList(recipients))}
    >
      <TextInput name="recipients" label="To" hint="Separated by commas. Each gets a fresh PDF by mail." />
    </FormModal>
  );
}
