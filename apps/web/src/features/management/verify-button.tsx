import { Button } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Asset } from '../../api/types.ts';
import { VerifyModal } from './verify-modal.tsx';

export default function VerifyButton({ asset }: { asset: Asset }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {asset.type === 'domain' && asset.rootVerificationStatus !== 'verified' && (
        <Button size="small" onClick={() => setOpen(true)}>
          Verify
        </Button>
      )}
      {isOpen && <VerifyModal id={asset.id} onClose={() => setOpen(false)} />}
    </>
  );
}
