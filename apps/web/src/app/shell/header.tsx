import { Box, Button, useColorScheme } from '@mui/material';
import { CircleUser, LogOut, Monitor, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useSession } from '../../api/session.ts';
import { switchTenant } from '../../api/tenant.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { IconAction } from '../../ui/icon-action.tsx';
import { Row, Spacer } from '../../ui/layout.tsx';
import { Link } from '../../ui/link.tsx';
import { Truncated } from '../../ui/text.tsx';
import { HAIRLINE } from '../../ui/theme/colours.ts';
import { NOT_ON_PHONE, PHONE } from '../../ui/theme/phone.ts';
import { SlotParts } from '../slots.tsx';
import { ScanActivity } from './scan-activity.tsx';
import { NavigationMenu } from './sidebar.tsx';

const THEMES = [
  { mode: 'system', label: 'Follow the system', icon: Monitor },
  { mode: 'light', label: 'Light', icon: Sun },
  { mode: 'dark', label: 'Dark', icon: Moon },
] as const;

function ThemeMenu(): ReactNode {
  const { mode: chosen, colorScheme, setMode } = useColorScheme();
  const actions = THEMES.map(({ mode, ...entry }) => ({
    ...entry,
    isChecked: mode === chosen,
    onClick: () => setMode(mode),
  }));
  return <ActionMenu label="Theme" icon={colorScheme === 'dark' ? Moon : Sun} actions={actions} />;
}

function TenantMenu(): ReactNode {
  const { tenant, tenants } = useSession();
  if (tenant && tenants.length === 1) return <Truncated sx={{ fontWeight: 550 }}>{tenant.name}</Truncated>;
  const actions = tenants.map(({ id, name }) => ({
    label: name,
    isChecked: id === tenant?.id,
    onClick: () => switchTenant(id),
  }));
  return <ActionMenu label={tenant?.name ?? 'Choose a tenant'} actions={actions} />;
}

const BAR = {
  flexShrink: 0,
  gap: 0.5,
  minHeight: 48,
  pl: 3,
  pr: 2,
  bgcolor: 'background.paper',
  borderBottom: HAIRLINE,
  [PHONE]: { flexWrap: 'wrap', gap: 0.25, px: 0.75, py: 0.5 },
};

/** A long name wraps within its button, and leaves the other buttons in place. */
const TENANT = {
  display: 'flex',
  minWidth: 0,
  [PHONE]: { flex: '100 1 0', '& button': { whiteSpace: 'normal', textAlign: 'left' } },
};

export function Header(): ReactNode {
  const { email, isDemo } = useSession();
  const navigate = useNavigate();
  const name = email.slice(0, email.lastIndexOf('@'));
  return (
    <Row as="header" sx={BAR}>
      <NavigationMenu />
      <Box sx={TENANT}>
        <TenantMenu />
      </Box>
      <ScanActivity />
      <Spacer />
      <SlotParts slot="headerItems" />
      <Box sx={NOT_ON_PHONE}>
        <ThemeMenu />
      </Box>
      <Button
        aria-label={name}
        sx={{ [PHONE]: { minWidth: 0, px: 0.75, '& .MuiButton-startIcon': { m: 0 } } }}
        component={Link}
        to="/account"
        disabled={isDemo}
        variant="text"
        color="inherit"
        startIcon={<CircleUser />}
      >
        <Truncated sx={{ maxWidth: 160, ...NOT_ON_PHONE }}>{name}</Truncated>
      </Button>
      <IconAction label="Log out" icon={LogOut} onClick={() => navigate('/auth/logout')} />
    </Row>
  );
}
