import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router';
import { api } from '../../api/client.ts';
import { ONCE } from '../../api/once.ts';
import { switchTenant } from '../../api/tenant.ts';
import { Following } from '../auth/parts.tsx';

export default function FullAccount(): ReactNode {
  const token = useSearchParams()[0].get('token') ?? '';
  async function logIn(): Promise<null> {
    await api.auth.fullAccount.mutate({ token });
    switchTenant(undefined, '/practice');
    return null;
  }
  const { error } = useQuery({ queryKey: ['full-account', token], queryFn: logIn, enabled: token !== '', ...ONCE });
  return token ? <Following error={error} /> : <Navigate replace to="/auth/login" />;
}
