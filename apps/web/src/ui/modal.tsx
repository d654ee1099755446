import { Dialog, DialogActions, DialogContent, DialogTitle, IconButton } from '@mui/material';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  onClose: () => void;
  actions?: ReactNode;
  width?: 'xs' | 'sm' | 'md' | 'lg';
  children: ReactNode;
}

const focusFirstField = (dialog: HTMLElement): void =>
  dialog.querySelector<HTMLElement>('form :is(input, textarea):enabled:not([readonly], [aria-hidden])')?.focus();

/** Open for as long as it is rendered. A click beside it does nothing, since it may hold typing or a secret shown once. */
export function Modal({ title, onClose, actions, width = 'sm', children }: Props): ReactNode {
  return (
    <Dialog
      open
      onClose={(_, reason) => reason !== 'backdropClick' && onClose()}
      maxWidth={width}
      slotProps={{ transition: { onEntering: focusFirstField } }}
    >
      <DialogTitle sx={{ pr: 7, overflowWrap: 'anywhere' }}>{title}</DialogTitle>
      <DialogContent>{children}</DialogContent>
      {actions && <DialogActions>{actions}</DialogActions>}
      <IconButton aria-label="Close" onClick={onClose} sx={{ position: 'absolute', top: 12, right: 12 }}>
        <X />
      </IconButton>
    </Dialog>
  );
}
