import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import type { Input } from '../../../api/types.ts';
import { confirm } from '../../../ui/confirm.tsx';

interface Props {
  target: Input<'assetActions', 'approveCandidates'>;
  /** Names the target in the question. */
  what: string;
  isDeclined?: boolean;
  onDone?: () => void;
}

const CONSEQUENCES = {
  Approve: 'An approved candidate becomes a root asset. It is not scanned until you have verified it.',
  Decline: 'A declined candidate leaves the list, and is never offered again.',
};

export function Decide({ target, what, isDeclined, onDone: onSuccess }: Props): ReactNode {
  const { approveCandidates, declineCandidates } = trpc.assetActions;
  const calls = {
    Approve: useMutation(
      approveCandidates.mutationOptions({ meta: { success: 'Asset candidates have been approved' }, onSuccess }),
    ),
    Decline: useMutation(
      declineCandidates.mutationOptions({ meta: { success: 'Asset candidates have been declined' }, onSuccess }),
    ),
  };
  return (isDeclined ? (['Approve'] as const) : (['Approve', 'Decline'] as const)).map((action) => (
    <Button
      key={action}
      size="small"
      loading={calls[action].isPending}
      onClick={async () =>
        (await confirm({ title: `${action} ${what}?`, body: CONSEQUENCES[action], action })) &&
        calls[action].mutate(target)
      }
    >
      {action}
    </Button>
  ));
}
