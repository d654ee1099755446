import { LinearProgress } from '@mui/material';
import { type ReactNode, useEffect } from 'react';
import { Outlet, useNavigation } from 'react-router';
import { ToastHost } from '../ui/toast-host.tsx';
import { useRoute } from './use-route.ts';

export function Root(): ReactNode {
  const { title } = useRoute();
  const isLoading = useNavigation().state !== 'idle';
  useEffect(() => {
    document.title = title ? `${title} | Foreshore` : 'Foreshore';
  }, [title]);

  return (
    <>
      {isLoading && (
        <LinearProgress
          aria-label="Loading the page"
          sx={{ position: 'fixed', inset: '0 0 auto', height: 2, zIndex: 'tooltip' }}
        />
      )}
      <Outlet />
      <ToastHost />
    </>
  );
}
