import { Box, CircularProgress } from '@mui/material';
import type { ReactNode } from 'react';
import { isUnderWay, useRecentScans } from '../../api/surface.ts';
import { useLiveResults } from '../../api/use-live-results.ts';
import { formatCount } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { NOT_ON_PHONE } from '../../ui/theme/phone.ts';

export function ScanActivity(): ReactNode {
  useLiveResults();
  const scans = useRecentScans()?.filter(isUnderWay) ?? [];
  if (scans.length === 0) return null;
  const sum = (count: 'settled' | 'total'): string =>
    formatCount(scans.reduce((all, { progress }) => all + progress[count], 0));
  return (
    <Row sx={{ ml: 1.5, fontSize: 12.5, color: 'text.secondary', whiteSpace: 'nowrap' }}>
      <CircularProgress size={12} thickness={5} aria-label="Scanning" />
      <Box component="span" sx={NOT_ON_PHONE}>
        Scanning: {sum('settled')} of {sum('total')} tasks done
      </Box>
    </Row>
  );
}
