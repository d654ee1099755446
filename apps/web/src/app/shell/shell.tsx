import { Box, Button, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { ConfirmHost } from '../../ui/confirm.tsx';
import { GUTTERS, PHONE } from '../../ui/theme/phone.ts';
import { SlotParts } from '../slots.tsx';
import { DrawerHost } from './drawer-host.tsx';
import { Header } from './header.tsx';
import { Sidebar } from './sidebar.tsx';
import { useShortcuts } from './use-shortcuts.ts';

const SKIP = { position: 'fixed', top: 8, left: 8, zIndex: 'tooltip', '&:not(:focus)': { top: -40 } } as const;

export function Shell(): ReactNode {
  useShortcuts();
  return (
    <Box sx={{ display: 'flex', height: '100dvh' }}>
      <Button variant="contained" sx={SKIP} onClick={() => document.querySelector('main')?.focus()}>
        Skip to the page
      </Button>
      <Sidebar />
      <Stack sx={{ flex: 1, minWidth: 0 }}>
        <Header />
        <Stack component="main" tabIndex={-1} sx={{ flex: 1, minHeight: 0, [PHONE]: { overflowY: 'auto' } }}>
          <Stack spacing={1} sx={{ ...GUTTERS, pt: 1.5, '&:empty': { display: 'none' } }}>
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
