import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useLocation } from 'react-router';
import { api } from '../../api/client.ts';
import { ONCE } from '../../api/once.ts';
import { Following } from './parts.tsx';

export default function ProviderCallback(): ReactNode {
  const { search: query } = useLocation();
  const { data, error } = useQuery({
    queryKey: ['provider-callback'],
    queryFn: () => api.singleSignOn.finish.mutate({ query }),
    ...ONCE,
  });
  return data ? <Navigate replace to={`/user-service/auto-login?token=${data.token}`} /> : <Following error={error} />;
}
