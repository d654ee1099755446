import { Button } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Asset } from '../../../api/types.ts';
import { VerifyModal } from './verify-modal.tsx';

export default function VerifyButton({ asset }: { asset: Asset }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isWanted = asset.rootVerificationStatus !== 'verified' || asset.rootVerification?.graceEndsAt;
  return (
    <>
      {isWanted && !asset.locked && (
        <Button size="small" onClick={() => setOpen(true)}>
          {asset.type === 'domain' ? 'Verify' : 'Get approval'}
        </Button>
      )}
      {isOpen && <VerifyModal id={asset.id} onClose={() => setOpen(false)} />}
    </>
  );
}
