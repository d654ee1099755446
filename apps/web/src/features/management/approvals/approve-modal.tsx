import { authorisation } from '@foreshore/shared/schemas/roots';
import { zodResolver } from '@hookform/resolvers/zod';
import { Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { trpc } from '../../../api/client.ts';
import type { Input } from '../../../api/types.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { TextInput } from '../../../ui/form.tsx';

export type ApprovalTarget = Input<'rootApprovals', 'revoke'>;

interface Props {
  target: ApprovalTarget;
  /** Names the target in the title. */
  what: string;
  onClose: () => void;
  onDone?: () => void;
}

const schema = authorisation.extend({
  authorisedBy: z.string().transform((name) => name.trim() || undefined),
  expiresAt: z.string().transform((day) => (day ? new Date(`${day}T23:59:59`).getTime() / 1000 : undefined)),
});

export function ApproveModal({ target, what, onClose, onDone }: Props): ReactNode {
  const form = useForm({ resolver: zodResolver(schema) });
  const approve = useMutation(
    trpc.rootApprovals.approve.mutationOptions({ meta: { success: 'Approved', failure: false }, onSuccess: onDone }),
  );
  return (
    <FormModal
      title={`Approve ${what}`}
      action="Approve"
      form={form}
      onSubmit={(terms) => approve.mutateAsync({ ...target, ...terms })}
      onClose={onClose}
    >
      <Typography color="textSecondary">
        You vouch that the owner allows scanning, which then starts unless it is turned off. The customer's audit log
        records this under your name.
      </Typography>
      <TextInput
        name="authorisedBy"
        label="Authorised by"
        hint="The person on the owner's side. Leave it empty to record, for each root, the one on record for it."
      />
      <TextInput name="contractReference" label="Contract reference (optional)" />
      <TextInput name="expiresAt" type="date" label="Last day (optional)" hint="Scanning stops when that day ends." />
    </FormModal>
  );
}
