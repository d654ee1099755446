import { credentials } from '@foreshore/shared/schemas/accounts';
import { zodResolver } from '@hookform/resolvers/zod';
import { Button, Link } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Navigate, Link as RouterLink } from 'react-router';
import { trpc } from '../../api/client.ts';
import { Form, TextInput } from '../../ui/form.tsx';
import { AuthFrame } from './auth-frame.tsx';

export default function Login(): ReactNode {
  const options = useQuery(trpc.auth.options.queryOptions()).data;
  const logIn = useMutation(trpc.auth.login.mutationOptions({ meta: { failure: false } }));
  const form = useForm({ resolver: zodResolver(credentials) });
  if (options?.isFirstSignUp) return <Navigate replace to="/auth/signup" />;

  return (
    <AuthFrame
      title="Log in"
      description="See what you expose, and what to fix first."
      footer={
        options?.isSignUpOpen && (
          <>
            No account yet?{' '}
            <Link component={RouterLink} to="/auth/signup">
              Sign up
            </Link>
          </>
        )
      }
    >
      <Form form={form} onSubmit={logIn.mutateAsync}>
        <TextInput name="email" label="Work email" type="email" autoComplete="username" />
        <TextInput name="password" label="Password" type="password" autoComplete="current-password" />
        <Button type="submit" variant="contained" size="large" loading={logIn.isPending}>
          Log in
        </Button>
      </Form>
    </AuthFrame>
  );
}
