import { comment } from '@foreshore/shared/schemas/assets';
import { zodResolver } from '@hookform/resolvers/zod';
import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { trpc } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import { CheckInput, Form, TextInput } from '../../ui/form.tsx';
import { Modal } from '../../ui/modal.tsx';
import type { Target } from './false-positive.ts';

const schema = z.object({ comment: comment.min(1, 'Comment is required.'), isShared: z.boolean() });

/** An asset has a comment for all members, and one for the provider's staff. */
export interface AssetComment {
  text: string;
  isShared: boolean;
}

export function CommentDialog({
  target,
  current,
  onClose,
}: {
  target: Target;
  current?: AssetComment;
  onClose: () => void;
}): ReactNode {
  const isStaff = useSession().tenant?.isStaff ?? false;
  const { text = '', isShared = !isStaff } = current ?? {};
  const form = useForm({ resolver: zodResolver(schema), defaultValues: { comment: text, isShared } });
  const save = useMutation(
    trpc.assetActions.update.mutationOptions({
      meta: { success: 'Comment saved', failure: false },
      onSuccess: onClose,
    }),
  );
  const remove = useMutation(
    trpc.assetActions.update.mutationOptions({ meta: { success: 'Comment removed' }, onSuccess: onClose }),
  );
  return (
    <Modal
      title={current ? 'Edit the comment' : 'Add a comment'}
      onClose={onClose}
      actions={
        <>
          {current && (
            <Button color="error" onClick={() => remove.mutate({ ...target, comment: '', isShared })}>
              Remove
            </Button>
          )}
          <Button type="submit" form="comment" variant="contained" loading={save.isPending}>
            Save
          </Button>
        </>
      }
    >
      <Form id="comment" form={form} onSubmit={(values) => save.mutateAsync({ ...target, ...values })}>
        <TextInput
          name="comment"
          label="Comment"
          multiline
          rows={8}
          hint={
            current
              ? undefined
              : `It replaces any ${isStaff ? 'comment of its kind, internal or shared' : 'earlier comment'}.`
          }
        />
        {isStaff && !current && <CheckInput name="isShared" label="Share with the customer" />}
      </Form>
    </Modal>
  );
}
