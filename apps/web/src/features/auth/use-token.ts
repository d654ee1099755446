import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useSearchParams } from 'react-router';
import { api } from '../../api/client.ts';
import { ONCE } from '../../api/once.ts';
import type { Output } from '../../api/types.ts';

export type TokenInfo = Output<'auth', 'describeToken'>;

/** The token in the address, and what it is for. */
export function useToken(): [string | null, UseQueryResult<TokenInfo>] {
  const token = useSearchParams()[0].get('token');
  const info = useQuery({
    queryKey: ['token', token],
    queryFn: () => api.auth.describeToken.mutate({ token: token ?? '' }),
    enabled: Boolean(token),
    ...ONCE,
  });
  return [token, info];
}
