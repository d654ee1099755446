import { email } from '@foreshore/shared/schemas/accounts';
import { zodResolver } from '@hookform/resolvers/zod';
import { Alert, Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { z } from 'zod';
import { api } from '../../api/client.ts';
import { useInstance } from '../../api/instance.ts';
import { Form, TextInput } from '../../ui/form.tsx';
import { toast } from '../../ui/toast.ts';
import { AuthFrame } from './auth-frame.tsx';
import { BackToLogin } from './parts.tsx';

const schema = z.object({ email });

export default function ForgotPassword(): ReactNode {
  const instance = useInstance();
  const navigate = useNavigate();
  const form = useForm({ resolver: zodResolver(schema) });

  async function send(values: { email: string }): Promise<void> {
    await api.auth.forgotPassword.mutate(values);
    toast.success('Check your email', `If ${values.email} has an account, a link to reset its password is on its way.`);
    await navigate('/auth/login');
  }

  return (
    <AuthFrame
      title="Forgot password"
      description="We will send you a link to choose a new one."
      footer={<BackToLogin />}
    >
      <Form form={form} onSubmit={send}>
        {instance?.sendsMail === false && (
          <Alert severity="info">No mail server is set up. The operator will find the link in the data folder.</Alert>
        )}
        <TextInput name="email" label="Work email" type="email" autoComplete="username" />
        <Button type="submit" variant="contained" size="large" loading={form.formState.isSubmitting}>
          Reset password
        </Button>
      </Form>
    </AuthFrame>
  );
}
