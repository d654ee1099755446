import { Button, ListSubheader, Menu, MenuItem } from '@mui/material';
import { Check, ChevronDown, Ellipsis, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconAction } from './icon-action.tsx';
import { Spacer } from './layout.tsx';
import { shortcut } from './shortcut.ts';

export interface MenuAction {
  label: string;
  icon?: LucideIcon;
  onClick: () => unknown;
  isDangerous?: boolean;
  isChecked?: boolean;
  /** Starts a new group with this entry. */
  heading?: string;
}

interface Props {
  label: string;
  /** False entries are left out, so that a permission fits on the entry's line. */
  actions: (MenuAction | false)[];
  /** Shows only an icon in place of the label: the one given, or three dots. */
  icon?: LucideIcon | true;
  /** The key that opens it. */
  shortcut?: string;
}

export function ActionMenu({ label, actions, icon, shortcut: key }: Props): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const offered = actions.filter((action) => action !== false);
  if (offered.length === 0) return null;
  return (
    <>
      {icon ? (
        <IconAction
          label={label}
          icon={icon === true ? Ellipsis : icon}
          aria-haspopup="menu"
          onClick={(event) => setAnchor(event.currentTarget)}
        />
      ) : (
        <Button
          size="small"
          aria-haspopup="menu"
          {...(key && shortcut(key))}
          endIcon={<ChevronDown />}
          onClick={(event) => setAnchor(event.currentTarget)}
        >
          {label}
        </Button>
      )}
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        {offered.flatMap(({ icon: Icon, heading, ...action }) => [
          heading && <ListSubheader key={`heading ${heading}`}>{heading}</ListSubheader>,
          <MenuItem
            key={action.label}
            sx={{ color: action.isDangerous ? 'error.main' : undefined }}
            onClick={() => {
              setAnchor(null);
              action.onClick();
            }}
          >
            {Icon && <Icon />}
            {action.label}
            <Spacer />
            {action.isChecked && <Check />}
          </MenuItem>,
        ])}
      </Menu>
    </>
  );
}
