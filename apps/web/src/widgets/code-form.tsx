import { authenticatorCode, secondFactor } from '@foreshore/shared/schemas/accounts';
import { zodResolver } from '@hookform/resolvers/zod';
import { Button } from '@mui/material';
import { type ReactNode, useId, useState } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { Form, TextInput } from '../ui/form.tsx';
import { MONO } from '../ui/theme/colours.ts';

const byAuthenticator = z.object({ tfa_code: authenticatorCode });
const byRecoveryCode = z.object({
  tfa_code: z.string().refine((code) => secondFactor.safeParse(code).success, 'A recovery code has 16 characters.'),
});

interface Props {
  action: string;
  onSubmit: (values: { tfa_code: string }) => Promise<unknown>;
  takesRecoveryCode?: boolean;
}

/** Asks for a two-factor code, and submits at the sixth digit. */
export function CodeForm({ action, onSubmit, takesRecoveryCode }: Props): ReactNode {
  const id = useId();
  const [isRecovery, setRecovery] = useState(false);
  const form = useForm({ resolver: zodResolver(isRecovery ? byRecoveryCode : byAuthenticator) });

  function type(text: string, element: HTMLFormElement | null): void {
    const code = text.replaceAll(/\s/g, '');
    form.setValue('tfa_code', code);
    if (!isRecovery && /^\d{6}$/.test(code) && !form.formState.isSubmitting) element?.requestSubmit();
  }

  return (
    <Form id={id} form={form} onSubmit={onSubmit}>
      <TextInput
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- it is the only field
        autoFocus
        name="tfa_code"
        label={isRecovery ? 'Recovery code' : '6-digit code'}
        autoComplete="one-time-code"
        inputProps={{ inputMode: isRecovery ? 'text' : 'numeric' }}
        sx={{ fontFamily: MONO, fontSize: 15, letterSpacing: '0.1em' }}
        onChange={({ target }) => type(target.value, target.form)}
      />
      <Button type="submit" variant="contained" size="large" loading={form.formState.isSubmitting}>
        {action}
      </Button>
      {takesRecoveryCode && (
        <Button
          variant="text"
          onClick={() => {
            setRecovery(!isRecovery);
            form.reset({ tfa_code: '' });
          }}
        >
          {isRecovery ? 'Use the authenticator app' : 'Use a recovery code'}
        </Button>
      )}
    </Form>
  );
}
