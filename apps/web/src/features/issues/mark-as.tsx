import { MAX_COMMENT_LENGTH } from '@foreshore/shared/schemas/comments';
import { type Decision, decision, ISSUE_STATUSES } from '@foreshore/shared/schemas/issues';
import { plural } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useId, useState } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { CheckInput, Form, TextInput } from '../../ui/form.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Muted } from '../../ui/text.tsx';
import type { IssueSelection } from './assign.tsx';
import { endOf, ExpiryInput } from './expiry-input.tsx';

const meta = { success: 'Status has been updated successfully', failure: 'Failed to update status' };

const CONSEQUENCES: Record<Decision, string> = {
  open: 'It counts in the totals again, until a check finds it gone.',
  fixed: 'It opens again if a scan still finds it.',
  accepted: 'It leaves the totals, and scans do not open it again.',
  fp: 'It leaves the totals, and scans do not open it again.',
};

interface Props {
  selection: IssueSelection;
  count: number;
  onDone?: () => void;
}

function StatusModal({
  selection,
  count,
  status,
  onClose,
  onDone,
}: Props & { status: Decision; onClose: () => void }): ReactNode {
  const formId = useId();
  const { isStaff, approvalFrom } = useSession().tenant ?? {};
  const form = useForm({ defaultValues: { note: '', isShared: !isStaff, acceptedUntil: '' } });
  const update = useMutation(trpc.issues.updateStatus.mutationOptions({ meta }));
  const label = ISSUE_STATUSES[status].toLowerCase();

  const { isSuccess } = update;
  // The list's count drops as the issues leave it.
  const [title] = useState(`Mark ${plural(count, 'issue')} as ${label}`);

  function close(): void {
    onClose();
    if (isSuccess) onDone?.();
  }
  const closeLater = useEffectEvent(close);
  useEffect(() => {
    if (!isSuccess) return undefined;
    const timer = setTimeout(closeLater, seconds(1));
    return () => clearTimeout(timer);
  }, [isSuccess]);

  /** Once it is done, a second Enter spares the wait. */
  async function submit({
    note,
    isShared,
    acceptedUntil,
  }: {
    note: string;
    isShared: boolean;
    acceptedUntil: string;
  }): Promise<void> {
    if (isSuccess) return close();
    await update.mutateAsync({
      ...selection,
      status,
      note: note || undefined,
      isShared,
      acceptedUntil: endOf(acceptedUntil),
    });
  }

  return (
    <Modal
      width="xs"
      title={title}
      onClose={close}
      actions={
        <>
          {!isSuccess && <Button onClick={onClose}>Cancel</Button>}
          <Button
            type="submit"
            form={formId}
            variant="contained"
            loading={update.isPending}
            startIcon={isSuccess && <Check />}
          >
            {isSuccess ? 'Done' : `Mark as ${label}`}
          </Button>
        </>
      }
    >
      <Form id={formId} form={form} onSubmit={submit}>
        <Muted>
          {CONSEQUENCES[status]}
          {approvalFrom &&
            status !== 'open' &&
            ` An issue rated ${approvalFrom}${approvalFrom === 'critical' ? '' : ' or higher'} stays as it is until your provider approves${status === 'fixed' ? ', or a retest or a scan shows the fix' : ''}.`}
        </Muted>
        <TextInput name="note" label="Note (optional)" inputProps={{ maxLength: MAX_COMMENT_LENGTH }} />
        {isStaff && <CheckInput name="isShared" label="Share the note with the customer" />}
        {status === 'accepted' && (
          <ExpiryInput
            name="acceptedUntil"
            hint="After this day it opens again, if it is still there. With no day, an issue that is already accepted keeps its own."
          />
        )}
      </Form>
    </Modal>
  );
}

export function MarkAs(props: Props): ReactNode {
  const [status, setStatus] = useState<Decision>();
  const actions = decision.options.map((option) => ({
    label: ISSUE_STATUSES[option],
    onClick: () => setStatus(option),
  }));
  return (
    <>
      <ActionMenu label="Mark as" shortcut="m" actions={actions} />
      {status && <StatusModal {...props} status={status} onClose={() => setStatus(undefined)} />}
    </>
  );
}
