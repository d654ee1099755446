import { Drawer, Stack } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { useDrawer } from '../../ui/drawer/index.ts';
import { Loading } from '../../ui/states.tsx';
import { colour, HAIRLINE } from '../../ui/theme/colours.ts';
import { FEATURES } from '../features.ts';
import { Lazy } from '../slots.tsx';

const PAGES = new Map(FEATURES.flatMap(({ drawerPages = {} }) => Object.entries(drawerPages)));

export function DrawerHost(): ReactNode {
  const drawer = useDrawer();
  const stack = drawer.stack.filter(({ kind }) => PAGES.has(kind));
  // The last pages stay while the drawer slides out.
  const [shown, setShown] = useState(stack);
  if (stack.length > 0 && JSON.stringify(stack) !== JSON.stringify(shown)) setShown(stack);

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
        // Pages further down stay mounted, so that Back returns to the same tab.
        return (
          <Stack
            key={`${depth} ${kind} ${id}`}
            sx={{ height: '100%', display: depth === shown.length - 1 ? 'flex' : 'none' }}
          >
            {load && <Lazy load={load} props={{ id }} fallback={<Loading />} />}
          </Stack>
        );
      })}
    </Drawer>
  );
}
