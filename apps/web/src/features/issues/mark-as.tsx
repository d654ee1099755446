import { ISSUE_STATUSES, issueStatus } from '@foreshore/shared/schemas/issues';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';

const meta = { success: 'Status has been updated successfully', failure: 'Failed to update status' };

export function MarkAs({ ids, onDone }: { ids: string[]; onDone?: () => void }): ReactNode {
  const update = useMutation(trpc.issues.updateStatus.mutationOptions({ meta, onSuccess: onDone }));
  const actions = issueStatus.options.map((status) => ({
    label: ISSUE_STATUSES[status],
    onClick: () => update.mutate({ ids, status }),
  }));
  return <ActionMenu label="Mark as" actions={actions} />;
}
