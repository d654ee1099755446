import type { Brand } from '@foreshore/shared/schemas/branding';
import { minutes } from '@foreshore/shared/time';
import { useQuery } from '@tanstack/react-query';
import { trpc } from './client.ts';
import type { Output } from './types.ts';

const SELDOM_CHANGES = { staleTime: minutes(5) };

/** How people sign in here, and the operator's links. */
export const useInstance = (): Output<'auth', 'options'> | undefined =>
  useQuery(trpc.auth.options.queryOptions(undefined, SELDOM_CHANGES)).data;

/** The tenant's name, logo and colour, or before a login the provider's. Undefined while it loads. */
export function useBrand(): Brand | undefined {
  const session = useQuery(trpc.auth.me.queryOptions());
  const isInTenant = Boolean(session.data?.tenant);
  const own = useQuery(trpc.userSettings.get.queryOptions(undefined, { ...SELDOM_CHANGES, enabled: isInTenant }));
  const provider = useInstance()?.styleConfig;
  if (session.isPending) return undefined;
  return isInTenant ? own.data?.styleConfig : provider;
}
