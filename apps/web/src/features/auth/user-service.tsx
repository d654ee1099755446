import type { TokenAction } from '@foreshore/shared/schemas/accounts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { api } from '../../api/client.ts';
import { errorCode } from '../../api/errors.ts';
import { ONCE } from '../../api/once.ts';
import { switchTenant } from '../../api/tenant.ts';
import { Following } from './parts.tsx';
import { useToken } from './use-token.ts';

/** The actions that have a page of their own. */
const PAGES: Partial<Record<TokenAction, string>> = {
  new_team_member: '/auth/new-team-member/hello',
  reset_password: '/auth/forgot-password/confirmation',
  login: '/user-service/auto-login',
  proposal: '/user-service/auto-login',
};

async function confirm(action: TokenAction, token: string): Promise<null> {
  try {
    await (action === 'signup' ? api.auth.confirm : api.account.confirmEmail).mutate({ token });
    switchTenant(undefined, action === 'signup' ? '/onboarding' : '/account');
  } catch (error) {
    if (errorCode(error) !== 'CONFLICT') throw error;
    switchTenant(undefined);
  }
  return null;
}

function Confirmation({ action, token }: { action: TokenAction; token: string }): ReactNode {
  const { pathname, search } = useLocation();
  const { error } = useQuery({ queryKey: ['confirm', token], queryFn: () => confirm(action, token), ...ONCE });
  if (errorCode(error) === 'UNAUTHORIZED')
    return <Navigate replace to="/auth/login" state={{ from: pathname + search }} />;
  return <Following error={error} />;
}

/** Where every link in a mail leads. */
export default function UserService(): ReactNode {
  const [token, { data: info, error }] = useToken();
  if (!token) return <Navigate replace to="/auth/login" />;
  if (!info) return <Following error={error} />;
  const page = PAGES[info.action];
  if (page) return <Navigate replace to={`${page}?${new URLSearchParams({ token })}`} />;
  return <Confirmation action={info.action} token={token} />;
}
