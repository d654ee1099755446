import { Box, ButtonBase, Drawer, Stack } from '@mui/material';
import { Menu } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useMatch } from 'react-router';
import { IconAction } from '../../ui/icon-action.tsx';
import { Spacer } from '../../ui/layout.tsx';
import { Link } from '../../ui/link.tsx';
import { Logo } from '../../ui/logo.tsx';
import { colour, HAIRLINE, tone } from '../../ui/theme/colours.ts';
import { NOT_ON_PHONE, ONLY_ON_PHONE } from '../../ui/theme/phone.ts';
import type { NavEntry } from '../feature.ts';
import { useSlot } from '../slots.tsx';

/** In a narrow window only the icons show. */
const NARROW = '@media (min-width: 641px) and (max-width: 1100px)';

const ENTRY = {
  justifyContent: 'start',
  gap: 1.25,
  flexShrink: 0,
  height: 34,
  px: 1.25,
  borderRadius: 1,
  overflow: 'hidden',
  fontWeight: 500,
  whiteSpace: 'nowrap',
  color: colour.muted,
  '&:hover': { color: colour.text, bgcolor: colour.subtle },
  '&[aria-current]': { color: tone('accent').text, bgcolor: tone('accent').fill },
};

function Entry({ label, icon: Icon, path }: NavEntry): ReactNode {
  const isCurrent = useMatch({ path, end: path === '/' }) !== null;
  return (
    <ButtonBase component={Link} to={path} aria-current={isCurrent ? 'page' : undefined} sx={ENTRY}>
      <Icon />
      {label}
    </ButtonBase>
  );
}

const entryFor = (entry: NavEntry): ReactNode => <Entry key={entry.path} {...entry} />;

function Navigation({ sx, onClick }: { sx: object; onClick?: () => void }): ReactNode {
  const entries = useSlot('nav');
  return (
    <Stack
      component="nav"
      aria-label="Main"
      onClick={onClick}
      sx={{
        flexShrink: 0,
        gap: '2px',
        width: 192,
        [NARROW]: { width: 53 },
        px: 1,
        pb: 1,
        overflow: 'hidden auto',
        bgcolor: 'background.paper',
        borderRight: HAIRLINE,
        ...sx,
      }}
    >
      <Box
        component={Link}
        to="/"
        sx={{ display: 'flex', flexShrink: 0, height: 48, mb: 1, px: 0.75, overflow: 'hidden', textDecoration: 'none' }}
      >
        <Logo />
      </Box>
      {entries.filter((entry) => !entry.isAtBottom).map(entryFor)}
      <Spacer />
      {entries.filter((entry) => entry.isAtBottom).map(entryFor)}
    </Stack>
  );
}

export const Sidebar = (): ReactNode => <Navigation sx={NOT_ON_PHONE} />;

/** Stands in for the sidebar on a phone. */
export function NavigationMenu(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconAction label="Menu" icon={Menu} sx={ONLY_ON_PHONE} onClick={() => setOpen(true)} />
      <Drawer
        open={isOpen}
        onClose={() => setOpen(false)}
        slotProps={{ paper: { role: 'dialog', 'aria-label': 'Menu' } }}
      >
        <Navigation sx={{ flex: 1, width: 220 }} onClick={() => setOpen(false)} />
      </Drawer>
    </>
  );
}
