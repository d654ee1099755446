import { Button, type ButtonProps } from '@mui/material';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';

export function RetestNow(button: Pick<ButtonProps, 'loading' | 'onClick'>): ReactNode {
  return (
    <Button size="small" startIcon={<RefreshCw />} loadingPosition="start" {...button}>
      Retest now
    </Button>
  );
}
