import { Box, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { Row } from './layout.tsx';
import { HAIRLINE } from './theme/colours.ts';

/** One setting of a card: what it is at the left, its control at the right. */
export function SettingRow({ label, hint, children }: { label: string; hint: string; children: ReactNode }): ReactNode {
  return (
    <Row sx={{ py: 1.25, borderTop: HAIRLINE, '&:last-child': { pb: 0 } }}>
      <Box sx={{ flex: '1 1 180px', mr: 2 }}>
        <Typography sx={{ fontWeight: 500 }}>{label}</Typography>
        <Typography variant="body2" color="textSecondary">
          {hint}
        </Typography>
      </Box>
      {children}
    </Row>
  );
}
