import type { ReactNode } from 'react';
import { Modal } from '../../../ui/modal.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { isReadyToStart, StartScanning } from '../../../widgets/start-scanning.tsx';
import { useWatchedRoot, Verification } from './verification.tsx';

export function VerifyModal({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useWatchedRoot(id);
  const root = query.data;
  return (
    <Modal
      title={`Verify ${root?.value ?? 'the root asset'}`}
      onClose={onClose}
      actions={root && isReadyToStart(root) && <StartScanning root={root} />}
    >
      <Loaded query={query}>{(loaded) => <Verification root={loaded} />}</Loaded>
    </Modal>
  );
}
