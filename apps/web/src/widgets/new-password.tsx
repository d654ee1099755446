import { newPassword } from '@foreshore/shared/schemas/accounts';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { TextInput } from '../ui/form.tsx';

export const newPasswordForm = z
  .object({ password: newPassword, confirmation: z.string() })
  .refine(({ password, confirmation }) => password === confirmation, {
    path: ['confirmation'],
    error: 'Passwords do not match.',
  });

export const NewPasswordInputs = (): ReactNode => (
  <>
    <TextInput
      name="password"
      label="New password"
      type="password"
      autoComplete="new-password"
      placeholder="At least 8 characters"
    />
    <TextInput name="confirmation" label="Confirm password" type="password" autoComplete="new-password" />
  </>
);
