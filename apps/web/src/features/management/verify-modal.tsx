import { seconds } from '@foreshore/shared/time';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { queryClient, trpc } from '../../api/client.ts';
import { Modal } from '../../ui/modal.tsx';
import { Loaded } from '../../ui/states.tsx';
import { isReadyToStart, StartScanning } from '../../widgets/start-scanning.tsx';
import { VerifyDomain } from '../../widgets/verify-domain.tsx';

export function VerifyModal({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useQuery(
    trpc.assets.get.queryOptions(
      { id },
      { refetchInterval: ({ state }) => state.data?.rootVerificationStatus === 'running' && seconds(1) },
    ),
  );
  const root = query.data;
  const isVerified = root?.rootVerificationStatus === 'verified';
  useEffect(() => {
    if (isVerified) void queryClient.invalidateQueries();
  }, [isVerified]);

  return (
    <Modal
      title={`Verify ${root?.value ?? 'the root asset'}`}
      onClose={onClose}
      actions={root && isReadyToStart(root) && <StartScanning root={root} />}
    >
      <Loaded query={query}>{(loaded) => <VerifyDomain root={loaded} />}</Loaded>
    </Modal>
  );
}
