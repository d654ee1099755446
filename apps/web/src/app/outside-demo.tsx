import type { ReactNode } from 'react';
import { Navigate, Outlet } from 'react-router';
import { useInstance } from '../api/instance.ts';
import { useRoute } from './use-route.ts';

/** For pages that need no login, where the installation decides and not the account. */
export function OutsideDemo(): ReactNode {
  const { isHiddenInDemo } = useRoute();
  return useInstance()?.demo && isHiddenInDemo ? <Navigate replace to="/" /> : <Outlet />;
}
