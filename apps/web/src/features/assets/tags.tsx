import { MAX_TAG_LENGTH } from '@foreshore/shared/schemas/assets';
import { Autocomplete, Button, TextField } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { errorText, fieldErrors } from '../../api/errors.ts';
import { Field } from '../../ui/form.tsx';
import { Modal } from '../../ui/modal.tsx';
import type { Target } from './false-positive.ts';

/** The tags that people have made. */
export function useTagNames(): string[] {
  const tags = useQuery(trpc.assets.tags.queryOptions({})).data?.data ?? [];
  return tags.filter(({ isSystem }) => !isSystem).map(({ name }) => name);
}

export function TagDialog({
  target,
  change,
  onClose,
}: {
  target: Target;
  change: 'addTags' | 'removeTags';
  onClose: () => void;
}): ReactNode {
  const [name, setName] = useState('');
  const update = useMutation(
    trpc.assetActions.update.mutationOptions({ meta: { success: 'Tags updated', failure: false }, onSuccess: onClose }),
  );
  const problem = update.error ? (Object.values(fieldErrors(update.error))[0] ?? errorText(update.error)) : undefined;
  const verb = change === 'addTags' ? 'Add' : 'Remove';
  const suggestions = useTagNames();
  return (
    <Modal
      title={`${verb} a tag`}
      width="xs"
      onClose={onClose}
      actions={
        <Button type="submit" form="tag" variant="contained" loading={update.isPending}>
          {verb}
        </Button>
      }
    >
      <form
        id="tag"
        onSubmit={(event) => {
          event.preventDefault();
          update.mutate({ ...target, [change]: [name] });
        }}
      >
        <Field id="tag-name" label="Tag" problem={problem}>
          <Autocomplete
            id="tag-name"
            freeSolo
            options={suggestions}
            inputValue={name}
            onInputChange={(_, typed) => setName(typed.slice(0, MAX_TAG_LENGTH))}
            renderInput={(input) => <TextField {...input} error={Boolean(problem)} />}
          />
        </Field>
      </form>
    </Modal>
  );
}
