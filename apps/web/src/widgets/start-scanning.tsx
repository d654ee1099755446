import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { useCan } from '../api/session.ts';
import type { Asset } from '../api/types.ts';
import { useLock } from './locks.tsx';

const meta = {
  success: 'Scanning started successfully',
  failure: 'Failed to start scanning. Please try again later or contact support',
};

export const isReadyToStart = (root: Asset): boolean =>
  root.rootVerificationStatus === 'verified' && root.scanMode === 'disabled';

export function StartScanning({ root, size }: { root: Asset; size?: 'small' }): ReactNode {
  const start = useMutation(trpc.assets.update.mutationOptions({ meta }));
  const isLocked = useLock('scope');
  if (!useCan()('update', 'ScanMode')) return null;
  return (
    <Button
      variant="contained"
      size={size}
      startIcon={<Play />}
      loading={start.isPending}
      disabled={isLocked}
      onClick={() => start.mutate({ id: root.id, scanMode: 'active' })}
    >
      Start scanning
    </Button>
  );
}
