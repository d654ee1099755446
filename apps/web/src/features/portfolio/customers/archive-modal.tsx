import { MAX_PURGE_DAYS, PURGE_DAYS } from '@foreshore/shared/schemas/customers';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import { Button, Stack, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { api } from '../../../api/client.ts';
import type { Input, Output } from '../../../api/types.ts';
import { CopyField } from '../../../ui/copy.tsx';
import { FormModal } from '../../../ui/form-modal.tsx';
import { TextInput } from '../../../ui/form.tsx';
import { formatDate, splitList } from '../../../ui/format.ts';
import { Row } from '../../../ui/layout.tsx';
import { Modal } from '../../../ui/modal.tsx';
import { Muted, Truncated } from '../../../ui/text.tsx';
import { DeliveryBadge } from '../../../widgets/delivery-badge.tsx';

function Handover({ purgeAt, exportUrl, mails }: Output<'customers', 'archive'>): ReactNode {
  return (
    <Stack spacing={1.5}>
      <Typography color="textSecondary">
        Its data is deleted on {formatDate(purgeAt)}. Until then this link gives its export, with no login. It is shown
        only now.
      </Typography>
      <CopyField label="Link to the export" value={exportUrl} />
      {mails.map((mail) => (
        <Row key={mail.recipient}>
          <Truncated>{mail.recipient}</Truncated>
          <DeliveryBadge state={mail.state} hint={mail.problem ?? undefined} />
        </Row>
      ))}
      {mails.length === 0 && <Muted>It has no contact or master account, so hand the link over yourself.</Muted>}
    </Stack>
  );
}

export function ArchiveModal({ customer, onClose }: { customer: TenantRef; onClose: () => void }): ReactNode {
  const form = useForm({ defaultValues: { purgeAfterDays: `${PURGE_DAYS}`, recipients: '' } });
  const archive = useMutation({
    mutationFn: (input: Input<'customers', 'archive'>) => api.customers.archive.mutate(input),
    meta: { failure: false },
  });
  if (archive.data) {
    return (
      <Modal title={`${customer.name} is archived`} onClose={onClose} actions={<Button onClick={onClose}>Done</Button>}>
        <Handover {...archive.data} />
      </Modal>
    );
  }
  return (
    <FormModal
      isDangerous
      staysOpen
      title={`Archive ${customer.name}?`}
      action="Archive"
      form={form}
      onClose={onClose}
      onSubmit={({ purgeAfterDays, recipients }) =>
        archive.mutateAsync({
          id: customer.id,
          purgeAfterDays: Number(purgeAfterDays),
          recipients: recipients.trim() ? splitList(recipients) : undefined,
        })
      }
    >
      <Typography color="textSecondary">
        Its scans, mail, logins and API keys stop now. You can restore it until its data is deleted. The record of who
        authorised its scans is kept for good.
      </Typography>
      <TextInput
        name="purgeAfterDays"
        type="number"
        label="Delete its data after"
        endAdornment={<Muted>days</Muted>}
        inputProps={{ min: 1, max: MAX_PURGE_DAYS }}
      />
      <TextInput
        name="recipients"
        label="Mail the link to its export to"
        placeholder="Its contacts, or else its master accounts"
      />
    </FormModal>
  );
}
