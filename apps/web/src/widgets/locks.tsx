import { type Lock, LOCKS } from '@foreshore/shared/locks';
import { Alert } from '@mui/material';
import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../api/session.ts';

/** Whether the provider keeps this user from changing a group of settings. */
export const useLock = (lock: Lock): boolean => useSession().tenant?.locks.includes(lock) ?? false;

/** Says why a screen offers no change. It renders nothing for someone whom the lock does not bind. */
export function LockNotice({ lock }: { lock: Lock }): ReactNode {
  return (
    useLock(lock) && (
      <Alert severity="info" icon={<LockKeyhole />}>
        Locked by your provider: {LOCKS[lock].covers.toLowerCase()} Ask them for a change.
      </Alert>
    )
  );
}
