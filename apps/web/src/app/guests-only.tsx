import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router';
import { trpc } from '../api/client.ts';
import { Loaded } from '../ui/states.tsx';

/** Sends someone who is logged in to `from` in the location's state, or to the dashboard. */
export function GuestsOnly(): ReactNode {
  const state = useLocation().state as { from?: string } | null;
  return (
    <Loaded query={useQuery(trpc.auth.me.queryOptions())}>
      {(session) => (session ? <Navigate replace to={state?.from ?? '/'} /> : <Outlet />)}
    </Loaded>
  );
}
