import { Drawer, Stack } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'react-router';
import { DrawerDepth, useDrawer } from '../../ui/drawer/index.ts';
import { KeptSearch } from '../../ui/param-store.tsx';
import { Loading } from '../../ui/states.tsx';
import { colour, HAIRLINE } from '../../ui/theme/colours.ts';
import { FEATURES } from '../features.ts';
import { Lazy } from '../slots.tsx';

const PAGES = new Map(FEATURES.flatMap(({ drawerPages = {} }) => Object.entries(drawerPages)));

export function DrawerHost(): ReactNode {
  const drawer = useDrawer();
  const stack = drawer.stack.filter(({ kind }) => PAGES.has(kind));
  // The last pages stay while the drawer slides out.
  const now = { stack, search: useLocation().search };
  const [last, setLast] = useState(now);
  if (stack.length > 0 && JSON.stringify(now) !== JSON.stringify(last)) setLast(now);
  const shown = last.stack;
  const kept = stack.length > 0 ? null : new URLSearchParams(last.search);

  return (
    <Drawer
      anchor="right"
      open={stack.length > 0}
      onClose={drawer.close}
      transitionDuration={{ enter: 200, exit: 350 }}
      slotProps={{
        paper: { role: 'dialog', 'aria-label': 'Details', sx: { width: 'min(1040px, 100vw)', borderLeft: HAIRLINE } },
        backdrop: { sx: { bgcolor: colour.veil } },
      }}
    >
      {shown.map(({ kind, id }, depth) => {
        const load = PAGES.get(kind);
        // Pages further down stay mounted, so that Back shows them at once.
        return (
          <Stack
            key={`${depth} ${kind} ${id}`}
            sx={{ height: '100%', display: depth === shown.length - 1 ? 'flex' : 'none' }}
          >
            <KeptSearch value={kept}>
              <DrawerDepth value={depth + 1}>
                {load && <Lazy load={load} props={{ id }} fallback={<Loading />} />}
              </DrawerDepth>
            </KeptSearch>
          </Stack>
        );
      })}
    </Drawer>
  );
}
