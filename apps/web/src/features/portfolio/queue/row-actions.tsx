import { days, epochOf, fromNow } from '@foreshore/shared/time';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useSession } from '../../../api/session.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { RetestNow } from '../../../widgets/retest-now.tsx';
import type { RowDetail } from './row-parts.tsx';

const SNOOZE_DAYS = { 'For a day': 1, 'For 3 days': 3, 'For a week': 7, 'For 30 days': 30, 'For 90 days': 90 };

interface Props {
  ids: string[];
  onDone?: () => void;
}

export function AssignRows({ ids, members, onDone }: Props & Pick<RowDetail, 'members'>): ReactNode {
  const me = useSession().id;
  const meta = { success: 'The assignee has been updated', failure: 'Failed to update the assignee' };
  const assign = useMutation(trpc.desk.assign.mutationOptions({ meta, onSuccess: onDone }));
  const choices = [{ id: me, email: 'Me' }, ...members.filter(({ id }) => id !== me), { id: null, email: 'Nobody' }];
  const actions = choices.map(({ id, email }) => ({
    label: email,
    onClick: () => assign.mutate({ ids, assigneeId: id }),
  }));
  return <ActionMenu label="Assign" shortcut="a" actions={actions} />;
}

export function SnoozeRows({ ids, isSnoozed, onDone }: Props & { isSnoozed: boolean }): ReactNode {
  const snooze = useMutation(
    trpc.desk.snooze.mutationOptions({ meta: { success: 'The queue has been updated' }, onSuccess: onDone }),
  );
  const actions = Object.entries(SNOOZE_DAYS).map(([label, count]) => ({
    label,
    onClick: () => snooze.mutate({ ids, until: epochOf(fromNow(days(count))) }),
  }));
  const wake = isSnoozed && { label: 'Back to the queue', onClick: () => snooze.mutate({ ids, until: null }) };
  return <ActionMenu label="Snooze" shortcut="s" actions={[wake, ...actions]} />;
}

export function RetestRows({ ids, isRunning, onDone }: Props & { isRunning?: boolean }): ReactNode {
  const meta = { success: 'The retest has started', failure: 'Failed to start the retest' };
  const retest = useMutation(trpc.desk.retest.mutationOptions({ meta, onSuccess: onDone }));
  return <RetestNow loading={retest.isPending || isRunning} onClick={() => retest.mutate({ ids })} />;
}
