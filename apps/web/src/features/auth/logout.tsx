import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { api } from '../../api/client.ts';
import { switchTenant } from '../../api/tenant.ts';
import { Loaded, Loading } from '../../ui/states.tsx';

async function logOut(): Promise<true> {
  if (await api.auth.me.query()) await api.auth.logout.mutate();
  return true;
}

export default function LogOut(): ReactNode {
  const loggedOut = useQuery({ queryKey: ['logout'], queryFn: logOut });
  useEffect(() => {
    // A fresh page load leaves nothing of the account in memory.
    if (loggedOut.data) switchTenant(undefined, '/auth/login');
  }, [loggedOut.data]);
  return <Loaded query={loggedOut}>{() => <Loading />}</Loaded>;
}
