import { seconds } from '@foreshore/shared/time';
import { Alert, Button, Stack, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { useSearchParams } from 'react-router';
import { queryClient, trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import type { Asset } from '../../../api/types.ts';
import { formatDate } from '../../../ui/format.ts';
import { Row } from '../../../ui/layout.tsx';
import type { QueryLike } from '../../../ui/states.tsx';
import { VerifyDomain } from '../../../widgets/verify-domain.tsx';
import { ApproveModal } from '../approvals/approve-modal.tsx';

const isSettled = (root: Asset | undefined): boolean =>
  root?.rootVerificationStatus === 'verified' && !root.rootVerification?.graceEndsAt;

/** A root, read again and again for as long as its verification is awaited. */
export function useWatchedRoot(id: string): QueryLike<Asset> {
  const query = useQuery(
    trpc.assets.get.queryOptions(
      { id },
      {
        refetchInterval: ({ state: { data } }) =>
          !isSettled(data) && seconds(data?.rootVerificationStatus === 'running' ? 1 : 3),
      },
    ),
  );
  const hasSettled = isSettled(query.data);
  useEffect(() => {
    if (hasSettled) void queryClient.invalidateQueries();
  }, [hasSettled]);
  return query;
}

function Assisted({ root }: { root: Asset }): ReactNode {
  const can = useCan();
  const [search, setSearch] = useSearchParams();
  const [isApproving, setApproving] = useState(false);
  const isDomain = root.type === 'domain';
  const variant = isDomain ? 'text' : 'contained';
  return (
    <Row sx={{ justifyContent: 'space-between' }}>
      <Typography color="textSecondary">
        {isDomain
          ? 'If you can do neither, an operator can approve it.'
          : 'Only a domain can prove itself, so an operator has to approve this. It is on their list.'}
      </Typography>
      {can('update', 'Instance') ? (
        <Button variant={variant} sx={{ flexShrink: 0 }} onClick={() => setApproving(true)}>
          Approve as operator
        </Button>
      ) : (
        <Button variant={variant} sx={{ flexShrink: 0 }} onClick={() => setSearch([...search, ['modal', 'contactus']])}>
          Contact the operator
        </Button>
      )}
      {isApproving && (
        <ApproveModal target={{ ids: [root.id] }} what={root.value} onClose={() => setApproving(false)} />
      )}
    </Row>
  );
}

/** Every way in which this root can be verified. */
export function Verification({ root }: { root: Asset }): ReactNode {
  const { graceEndsAt, problem } = root.rootVerification ?? {};
  if (isSettled(root)) return <Alert severity="success">Ownership of {root.value} is verified.</Alert>;
  return (
    <Stack spacing={1.5} useFlexGap>
      {graceEndsAt && (
        <Alert severity="warning">
          {problem} Scanning stops on {formatDate(graceEndsAt)} unless the proof returns.
        </Alert>
      )}
      {root.type === 'domain' ? <VerifyDomain root={root} /> : problem && <Alert severity="error">{problem}</Alert>}
      <Assisted root={root} />
    </Stack>
  );
}
