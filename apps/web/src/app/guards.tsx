import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Navigate, Outlet, useLocation, useNavigate, useNavigation } from 'react-router';
import { trpc } from '../api/client.ts';
import { SessionContext, useCan, useSession } from '../api/session.ts';
import { chosenTenant, inTenant, rememberInTab, switchTenant } from '../api/tenant.ts';
import type { Session } from '../api/types.ts';
import { EmptyState, Loaded } from '../ui/states.tsx';
import { useRoute } from './use-route.ts';

/** Keeps the address and the tenant in step: a link to another tenant loads that one, and the address names this one. */
function TenantInUrl({ session: { tenant, tenants } }: { session: Session }): ReactNode {
  const shown = useLocation();
  const navigate = useNavigate();
  const isLeaving = useNavigation().state !== 'idle';
  useEffect(() => {
    // The address changes before the screen does. Building on the screen's would undo a navigation that is under way.
    if (isLeaving) return;
    if (tenant) rememberInTab(tenant.id);
    const named = new URLSearchParams(location.search).get('tenant');
    if (named && named !== (tenant?.id ?? chosenTenant)) switchTenant(named, location.href);
    else if (!named && chosenTenant && !tenant) switchTenant(undefined, location.href);
    else if (!named && tenant && tenants.length > 1)
      void navigate(inTenant(location.href, tenant.id), { replace: true, state: shown.state as unknown });
  }, [shown, isLeaving, tenant, tenants, navigate]);
  return null;
}

/** Whoever is removed from a tenant must not go on reading what the page has cached of it. */
function WhileMember({ session: { tenant } }: { session: Session }): ReactNode {
  const [first] = useState(tenant?.id);
  const hasLeft = first !== undefined && first !== tenant?.id;
  useEffect(() => {
    if (hasLeft) location.reload();
  }, [hasLeft]);
  return !hasLeft && <Outlet />;
}

function NotAMember(): ReactNode {
  const [other] = useSession().tenants;
  const navigate = useNavigate();
  return (
    <EmptyState
      icon={Lock}
      title={other ? 'You are not a member of this tenant' : 'You are not a member of any tenant'}
      action={
        other ? (
          <Button onClick={() => switchTenant(other.id)}>Go to {other.name}</Button>
        ) : (
          <Button onClick={() => navigate('/auth/logout')}>Log out</Button>
        )
      }
    >
      One of its admins can invite you.
    </EmptyState>
  );
}

export function SignedIn(): ReactNode {
  const { pathname, search } = useLocation();
  return (
    <Loaded query={useQuery(trpc.auth.me.queryOptions())}>
      {(session) =>
        session ? (
          <SessionContext value={session}>
            <TenantInUrl session={session} />
            <WhileMember session={session} />
          </SessionContext>
        ) : (
          <Navigate replace to="/auth/login" state={{ from: pathname + search }} />
        )
      }
    </Loaded>
  );
}

export function Permitted(): ReactNode {
  const route = useRoute();
  const can = useCan();
  const session = useSession();
  if (session.needsTwoFactorSetup && route.path !== '/auth/2fa/setup') return <Navigate replace to="/auth/2fa/setup" />;
  if (route.isHiddenInDemo && session.isDemo) return <Navigate replace to="/" />;
  if (!route.can || can(...route.can)) return <Outlet />;
  if (!session.tenant) return <NotAMember />;
  return (
    <EmptyState
      icon={Lock}
      title="You have no access to this page"
      action={<Button onClick={() => switchTenant(session.tenant?.id)}>Go to the dashboard</Button>}
    >
      Your role does not include it. An admin of this tenant can change that.
    </EmptyState>
  );
}
