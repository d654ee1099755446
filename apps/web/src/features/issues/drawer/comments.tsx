import { useMutation } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useCan, useSession } from '../../../api/session.ts';
import { CommentThread } from '../../../widgets/comment-thread.tsx';
import { useAssignees } from '../assign.tsx';
import type { IssueDetail } from './retest.tsx';

export function Comments({ issue: { id, notes } }: { issue: IssueDetail }): ReactNode {
  const add = useMutation(trpc.comments.add.mutationOptions({ meta: { failure: false } }));
  const share = useMutation(trpc.comments.share.mutationOptions());
  const actions: ComponentProps<typeof CommentThread>['actions'] = {
    add: (comment) => add.mutateAsync({ id, ...comment }),
    share: share.mutate,
  };
  return (
    <CommentThread
      comments={notes}
      members={useAssignees()}
      isStaff={useSession().tenant?.isStaff ?? false}
      actions={useCan()('update', 'Issue') ? actions : undefined}
    />
  );
}
