import { useMutation } from '@tanstack/react-query';
import { trpc } from '../../../api/client.ts';
import type { Input } from '../../../api/types.ts';
import { confirm } from '../../../ui/confirm.tsx';

export const REMOVAL_WARNING =
  'Everything that no other root asset leads to is deleted, with its issues and comments. This cannot be undone.';

/** Asks first. `what` names the target in the question. */
export function useRemoveRoots(
  onSuccess?: () => void,
): (target: Input<'assetActions', 'removeRoots'>, what: string) => Promise<void> {
  const meta = { success: 'Deleting asset and all its children has started' };
  const { mutate } = useMutation(trpc.assetActions.removeRoots.mutationOptions({ meta, onSuccess }));
  return async (target, what) => {
    if (await confirm({ title: `Remove ${what}?`, body: REMOVAL_WARNING, action: 'Remove', isDangerous: true }))
      mutate(target);
  };
}
