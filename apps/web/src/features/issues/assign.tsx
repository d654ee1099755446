import { MAX_PAGE_SIZE } from '@foreshore/shared/schemas/common';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import type { Input, Issue, Output } from '../../api/types.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';

export type IssueSelection = Omit<Input<'issues', 'assign'>, 'assigneeId'>;

const meta = { success: 'The assignee has been updated', failure: 'Failed to update the assignee' };

export const useAssignees = (): Output<'issues', 'assignees'>['data'] =>
  useQuery(trpc.issues.assignees.queryOptions({ size: MAX_PAGE_SIZE })).data?.data ?? [];

interface Props {
  selection: IssueSelection;
  current?: Issue['assignee'];
  onDone?: () => void;
}

export function Assign({ selection, current, onDone }: Props): ReactNode {
  const assign = useMutation(trpc.issues.assign.mutationOptions({ meta, onSuccess: onDone }));
  const actions = [...useAssignees(), { id: null, email: 'Nobody' }].map(({ id, email }) => ({
    label: email,
    isChecked: id === current?.id,
    onClick: () => assign.mutate({ ...selection, assigneeId: id }),
  }));
  return <ActionMenu label={current?.email ?? 'Assign'} shortcut="a" actions={actions} />;
}
