import { type ReactNode, useState } from 'react';
import { Navigate } from 'react-router';
import { api, queryClient } from '../../api/client.ts';
import { CodeForm } from '../../widgets/code-form.tsx';
import { attempt } from './attempt.ts';
import { AuthFrame } from './auth-frame.tsx';
import { AuthLink } from './parts.tsx';

export function SecondFactorPrompt({
  onSubmit,
}: {
  onSubmit: (code: { tfa_code: string }) => Promise<unknown>;
}): ReactNode {
  return (
    <AuthFrame
      title="Two-factor authentication"
      description="Enter the code from your authenticator app."
      footer={<AuthLink to="/auth/login">Back to Login page</AuthLink>}
    >
      <CodeForm takesRecoveryCode action="Log in" onSubmit={onSubmit} />
    </AuthFrame>
  );
}

export default function SecondFactor(): ReactNode {
  const [login] = useState(attempt.get);
  if (login?.waitsFor !== 'code') return <Navigate replace to="/auth/login" />;
  return (
    <SecondFactorPrompt
      onSubmit={async (code) => {
        await api.auth.login.mutate({ email: login.email, password: login.password, ...code });
        attempt.set(null);
        await queryClient.invalidateQueries();
      }}
    />
  );
}
