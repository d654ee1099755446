import type { ReactNode } from 'react';
import { Navigate, useNavigate } from 'react-router';
import { api, queryClient } from '../../api/client.ts';
import { toast } from '../../ui/toast.ts';
import { AuthFrame } from './auth-frame.tsx';
import { BackToLogin, Following } from './parts.tsx';
import { PasswordForm } from './password-form.tsx';
import { useToken } from './use-token.ts';

export default function ResetPassword(): ReactNode {
  const navigate = useNavigate();
  const [token, { data: info, error }] = useToken();
  if (!token) return <Navigate replace to="/auth/forgot-password" />;
  if (!info) return <Following error={error} />;
  return (
    <AuthFrame
      title="Choose a new password"
      description={`This ends every login of ${info.email}.`}
      footer={<BackToLogin />}
    >
      <PasswordForm
        email={info.email}
        action="Change password"
        onSubmit={async (password) => {
          await api.auth.resetPassword.mutate({ token, password });
          await queryClient.invalidateQueries();
          toast.success('Password changed', 'Log in with the new one.');
          await navigate('/auth/login', { replace: true });
        }}
      />
    </AuthFrame>
  );
}
