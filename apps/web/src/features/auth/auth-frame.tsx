import { Paper, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { Logo } from '../../ui/logo.tsx';

interface Props {
  title: string;
  description?: ReactNode;
  footer?: ReactNode;
  width?: number;
  children?: ReactNode;
}

export function AuthFrame({ title, description, footer, width = 380, children }: Props): ReactNode {
  return (
    <Stack
      component="main"
      spacing={2.5}
      sx={{ minHeight: '100dvh', alignItems: 'center', justifyContent: 'center', p: 2 }}
    >
      <Logo />
      <Paper variant="outlined" sx={{ width, maxWidth: '100%', p: 3.5, borderRadius: 2 }}>
        <Typography variant="h1">{title}</Typography>
        <Typography color="textSecondary" sx={{ mt: 0.5, mb: children ? 2.5 : 0 }}>
          {description}
        </Typography>
        {children}
      </Paper>
      <Typography color="textSecondary" sx={{ '& a': { textDecoration: 'underline' } }}>
        {footer}
      </Typography>
    </Stack>
  );
}
