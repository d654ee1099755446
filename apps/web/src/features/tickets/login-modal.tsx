import type { TrackerKind, TrackerSettings } from '@foreshore/shared/schemas/tickets';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { FormModal } from '../../ui/form-modal.tsx';
import { TextInput } from '../../ui/form.tsx';

interface Props {
  kind: TrackerKind;
  saved?: TrackerSettings;
  /** `isReady` when the options that were saved before still hold. */
  onDone: (isReady: boolean) => void;
  onClose: () => void;
}

export function LoginModal({ kind, saved, onDone, onClose }: Props): ReactNode {
  const connect = useMutation(
    trpc.tracker.connect.mutationOptions({
      meta: { success: 'Settings updated', failure: false },
      onSuccess: (settings) => onDone(settings?.isReady ?? false),
    }),
  );
  const form = useForm({
    defaultValues: Object.fromEntries(kind.login.map(({ name }) => [name, saved?.login[name] ?? ''])),
  });
  return (
    <FormModal
      staysOpen
      title={`Connect ${kind.name}`}
      action="Authenticate"
      form={form}
      onSubmit={(login) => connect.mutateAsync({ tracker: kind.id, login })}
      onClose={onClose}
    >
      {kind.login.map(({ name, label, type, hint, placeholder }) => (
        <TextInput
          key={name}
          {...{ name, label, hint, placeholder }}
          type={type === 'secret' ? 'password' : type}
          autoComplete="off"
          readOnly={saved && type === 'url'}
        />
      ))}
    </FormModal>
  );
}
