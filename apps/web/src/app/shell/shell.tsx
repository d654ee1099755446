import { Box, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { ConfirmHost } from '../../ui/confirm.tsx';
import { SlotParts } from '../slots.tsx';
import { DrawerHost } from './drawer-host.tsx';
import { Header } from './header.tsx';
import { Sidebar } from './sidebar.tsx';

export function Shell(): ReactNode {
  return (
    <Box sx={{ display: 'flex', height: '100dvh' }}>
      <Sidebar />
      <Stack sx={{ flex: 1, minWidth: 0 }}>
        <Header />
        <Stack component="main" sx={{ flex: 1, minHeight: 0 }}>
          <Stack spacing={1} sx={{ px: 3, pt: 1.5, '&:empty': { display: 'none' } }}>
            <SlotParts slot="banners" />
          </Stack>
          <Outlet />
        </Stack>
      </Stack>
      <DrawerHost />
      <ConfirmHost />
    </Box>
  );
}
