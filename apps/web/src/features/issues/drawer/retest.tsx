import { Alert, type AlertColor } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { queryClient, trpc } from '../../../api/client.ts';
import type { Output } from '../../../api/types.ts';
import { formatRelative } from '../../../ui/format.ts';
import { RetestNow } from '../../../widgets/retest-now.tsx';

export type IssueDetail = Output<'issues', 'get'>;

export const ANSWERS: Record<NonNullable<IssueDetail['retest']>['state'], [AlertColor, string]> = {
  running: ['info', 'the check is running.'],
  present: ['warning', 'it is still there.'],
  gone: ['success', 'it is gone.'],
  unknown: ['warning', 'it could not be checked.'],
};

export function RetestButton({ issue }: { issue: IssueDetail }): ReactNode {
  const retest = useMutation(trpc.issues.retest.mutationOptions({ meta: { failure: 'Failed to start the retest' } }));
  const isRunning = issue.retest?.state === 'running';
  const wasRunning = useRef(isRunning);
  useEffect(() => {
    if (wasRunning.current && !isRunning) void queryClient.invalidateQueries();
    wasRunning.current = isRunning;
  }, [isRunning]);
  return <RetestNow loading={retest.isPending || isRunning} onClick={() => retest.mutate({ id: issue.id })} />;
}

export function RetestNotice({ issue: { retest } }: { issue: IssueDetail }): ReactNode {
  if (!retest) return null;
  const [severity, answer] = ANSWERS[retest.state];
  return (
    <Alert severity={severity}>
      Retest of {formatRelative(retest.requestedAt)}: {answer} {retest.reason}
    </Alert>
  );
}
