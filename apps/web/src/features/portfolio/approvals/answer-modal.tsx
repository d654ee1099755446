import { MAX_REASON_LENGTH } from '@foreshore/shared/schemas/rules';
import { plural } from '@foreshore/shared/text';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { TextInput } from '../../../ui/form.tsx';
import { Muted } from '../../../ui/text.tsx';

export interface Answer {
  ids: string[];
  isApproved: boolean;
  /** The request in full, when there is only one. */
  summary?: string;
  onDone?: () => void;
}

export function AnswerModal({
  ids,
  isApproved,
  summary,
  onDone,
  onClose,
}: Answer & { onClose: () => void }): ReactNode {
  const form = useForm({ defaultValues: { reason: '' } });
  const meta = { success: isApproved ? 'Approved' : 'Declined', failure: false as const };
  const answer = useMutation(trpc.approvals.answer.mutationOptions({ meta, onSuccess: onDone }));
  const action = isApproved ? 'Approve' : 'Decline';
  return (
    <FormModal
      title={`${action} ${plural(ids.length, 'request')}`}
      action={action}
      form={form}
      onSubmit={({ reason }) => answer.mutateAsync({ ids, isApproved, reason })}
      onClose={onClose}
    >
      {summary && <Muted sx={{ overflowWrap: 'anywhere' }}>{summary}</Muted>}
      <TextInput
        name="reason"
        label="Reason (optional)"
        hint="The customer reads it."
        inputProps={{ maxLength: MAX_REASON_LENGTH }}
      />
    </FormModal>
  );
}
