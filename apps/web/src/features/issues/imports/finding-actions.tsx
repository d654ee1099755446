import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../../api/client.ts';
import { confirm } from '../../../ui/confirm.tsx';
import { Row } from '../../../ui/layout.tsx';
import { FindingModal } from './finding-modal.tsx';

const WITHDRAWAL = {
  title: 'Withdraw this finding?',
  body: 'That is for a finding that was entered by mistake. It does not count as a fix.',
  action: 'Withdraw',
  isDangerous: true,
};

/** What a person can do to a finding that was typed in. */
export function FindingActions({ id }: { id: string }): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const { data } = useQuery(trpc.findings.get.queryOptions({ id }));
  const replace = useMutation(
    trpc.findings.replace.mutationOptions({ meta: { failure: 'Failed to change the finding' } }),
  );
  const withdraw = useMutation(
    trpc.findings.withdraw.mutationOptions({ meta: { failure: 'Failed to withdraw the finding' } }),
  );
  if (!data) return null;
  const { issueId: _issueId, ...finding } = data;
  return (
    <Row sx={{ mt: 0.75, flexWrap: 'wrap' }}>
      <Button size="small" onClick={() => setEditing(true)}>
        Edit finding
      </Button>
      <Button
        size="small"
        loading={replace.isPending}
        onClick={() => replace.mutate({ ...finding, isFixed: !finding.isFixed })}
      >
        {finding.isFixed ? 'Reopen finding' : 'Close finding'}
      </Button>
      <Button size="small" onClick={async () => (await confirm(WITHDRAWAL)) && withdraw.mutate({ id })}>
        Withdraw
      </Button>
      {isEditing && <FindingModal finding={finding} onClose={() => setEditing(false)} />}
    </Row>
  );
}
