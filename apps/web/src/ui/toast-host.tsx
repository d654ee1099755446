import { Box, IconButton, Paper, Stack, Typography } from '@mui/material';
import { CircleAlert, CircleCheck, Info, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from './store.ts';
import { colour, tone } from './theme/colours.ts';
import { dismiss, toasts } from './toast.ts';

const ICONS = {
  success: <CircleCheck color={tone('good').chart} />,
  error: <CircleAlert color={tone('bad').chart} />,
  info: <Info color={colour.accent} />,
};

export function ToastHost(): ReactNode {
  return (
    <Stack
      aria-live="polite"
      spacing={1}
      sx={{ position: 'fixed', left: '50%', ml: '-190px', bottom: 20, width: 380, zIndex: 'snackbar' }}
    >
      {useStore(toasts).map((shown) => (
        <Paper
          key={shown.title}
          variant="outlined"
          sx={{ display: 'flex', gap: 1.25, p: 1.5, borderColor: colour.strongBorder }}
        >
          <Box sx={{ display: 'flex', pt: '2px' }}>{ICONS[shown.kind]}</Box>
          <Box sx={{ flex: 1, overflowWrap: 'anywhere' }}>
            <Typography sx={{ fontWeight: 500 }}>{shown.title}</Typography>
            {shown.detail && <Typography color="textSecondary">{shown.detail}</Typography>}
          </Box>
          <IconButton aria-label="Dismiss" onClick={() => dismiss(shown)} sx={{ alignSelf: 'start', p: '2px' }}>
            <X />
          </IconButton>
        </Paper>
      ))}
    </Stack>
  );
}
