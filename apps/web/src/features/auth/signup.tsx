import { email, newPassword } from '@foreshore/shared/schemas/accounts';
import { zodResolver } from '@hookform/resolvers/zod';
import { Button, Link, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Link as RouterLink, useNavigate, useSearchParams } from 'react-router';
import { z } from 'zod';
import { api, queryClient, trpc } from '../../api/client.ts';
import { CheckInput, Form, TextInput } from '../../ui/form.tsx';
import { AuthFrame } from './auth-frame.tsx';

const detail = z.string().trim().max(200);

const schema = z.object({
  email,
  password: newPassword,
  firstName: detail.min(1, 'First name is required.'),
  lastName: detail,
  phone: detail,
  company: detail,
  position: detail,
  acceptsTexts: z.boolean(),
});
type Values = z.output<typeof schema>;

const detailsOf = (values: Values): { name: string; value: string }[] =>
  Object.entries({
    'First Name': values.firstName,
    'Last Name': values.lastName,
    Phone: values.phone,
    Company: values.company,
    'Job Title': values.position,
    'SMS consent': values.acceptsTexts ? 'Yes' : 'No',
  }).map(([name, value]) => ({ name, value }));

export default function SignUp(): ReactNode {
  const [search] = useSearchParams();
  const navigate = useNavigate();
  const options = useQuery(trpc.auth.options.queryOptions()).data;
  const form = useForm({ resolver: zodResolver(schema), defaultValues: { acceptsTexts: true } });
  const logInLink = (
    <>
      Have an account?{' '}
      <Link component={RouterLink} to="/auth/login">
        Log in
      </Link>
    </>
  );

  async function signUp(values: Values): Promise<void> {
    const login = { email: values.email, password: values.password };
    await api.auth.signup.mutate({
      ...login,
      user_details: detailsOf(values),
      setup_token: search.get('setup_token') ?? undefined,
    });
    await api.auth.login.mutate(login);
    await navigate('.', { replace: true, flushSync: true, state: { from: '/onboarding' } });
    await queryClient.invalidateQueries();
  }

  if (options && !options.isSignUpOpen && !form.formState.isSubmitted && !form.formState.isSubmitting) {
    return (
      <AuthFrame
        title="Sign-up is closed"
        description="Ask the owner of your account for an invitation."
        footer={logInLink}
      />
    );
  }
  return (
    <AuthFrame
      width={460}
      title={options?.isFirstSignUp ? 'Create the first account' : 'Create your account'}
      description="The domain of your work email becomes your first root asset. Nothing is scanned until you prove that you own it."
      footer={!options?.isFirstSignUp && logInLink}
    >
      <Form form={form} onSubmit={signUp}>
        <TextInput name="email" label="Work email" type="email" autoComplete="username" />
        <TextInput
          name="password"
          label="Password"
          type="password"
          autoComplete="new-password"
          placeholder="At least 8 characters"
        />
        <Stack direction="row" spacing={1.5}>
          <TextInput name="firstName" label="First name" autoComplete="given-name" />
          <TextInput name="lastName" label="Last name" autoComplete="family-name" placeholder="Optional" />
        </Stack>
        <Stack direction="row" spacing={1.5}>
          <TextInput name="company" label="Company" autoComplete="organization" placeholder="Optional" />
          <TextInput name="position" label="Position" autoComplete="organization-title" placeholder="Optional" />
        </Stack>
        <TextInput name="phone" label="Phone number" type="tel" autoComplete="tel" placeholder="Optional" />
        <CheckInput name="acceptsTexts" label="I am okay to receive texts." />
        <Button type="submit" variant="contained" size="large" loading={form.formState.isSubmitting}>
          Sign up
        </Button>
      </Form>
    </AuthFrame>
  );
}
