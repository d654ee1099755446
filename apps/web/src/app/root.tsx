import { LinearProgress } from '@mui/material';
import { type ReactNode, useEffect } from 'react';
import { Outlet, useLocation, useNavigation } from 'react-router';
import { useBrand } from '../api/instance.ts';
import { ToastHost } from '../ui/toast-host.tsx';
import { useRoute } from './use-route.ts';

export function Root(): ReactNode {
  const { title } = useRoute();
  const isLoading = useNavigation().state !== 'idle';
  const { pathname, search } = useLocation();
  const name = useBrand()?.name;
  useEffect(() => {
    document.title = [title, name].filter(Boolean).join(' | ');
  }, [title, name]);

  return (
    <>
      {isLoading && (
        <LinearProgress
          aria-label="Loading the page"
          sx={{ position: 'fixed', inset: '0 0 auto', height: 2, zIndex: 'tooltip' }}
        />
      )}
      {/* The address changes before the page does. This says which page is on show. */}
      <div data-path={pathname + search} style={{ display: 'contents' }}>
        <Outlet />
      </div>
      <ToastHost />
    </>
  );
}
