import { abilityFor, type Action, rightsOf, type Subject } from '@foreshore/shared/abilities';
import { createContext, use, useMemo } from 'react';
import type { Session } from './types.ts';

export type Permission = readonly [Action, Subject];

export const SessionContext = createContext<Session | null>(null);

/** Who is logged in. Only for screens behind the login. */
export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This screen needs a login.');
  return session;
}

/** `can('update', 'Issue')`. It only hides what would fail: the server enforces every rule. By default in the page's tenant. */
export function useCan(tenantId?: string): (...permission: Permission) => boolean {
  const session = useSession();
  return useMemo(() => {
    const tenant = tenantId ? (session.tenants.find(({ id }) => id === tenantId) ?? null) : session.tenant;
    const ability = abilityFor(rightsOf({ ...session, tenant }));
    return (action, subject) => ability.can(action, subject);
  }, [session, tenantId]);
}
