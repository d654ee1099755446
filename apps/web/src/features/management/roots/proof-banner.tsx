import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { useCan } from '../../../api/session.ts';
import { useRoots } from '../../../api/surface.ts';
import { formatDate } from '../../../ui/format.ts';
import VerifyButton from './verify-button.tsx';

export default function ProofBanner(): ReactNode {
  const can = useCan();
  const root = useRoots()?.find(({ rootVerification }) => rootVerification?.graceEndsAt);
  if (!root?.rootVerification?.graceEndsAt) return null;
  return (
    <Alert severity="warning" action={can('update', 'RootAsset') && <VerifyButton asset={root} />}>
      The proof that you own {root.value} is missing. Scanning stops on {formatDate(root.rootVerification.graceEndsAt)}{' '}
      unless it returns.
    </Alert>
  );
}
