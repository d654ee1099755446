import { IconButton, type IconButtonProps, Tooltip } from '@mui/material';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** A button that is only an icon, named by its tooltip. */
export function IconAction({
  label,
  icon: Icon,
  ...button
}: { label: string; icon: LucideIcon } & IconButtonProps): ReactNode {
  const control = (
    <IconButton aria-label={label} {...button}>
      <Icon />
    </IconButton>
  );
  return button.disabled ? control : <Tooltip title={label}>{control}</Tooltip>;
}
