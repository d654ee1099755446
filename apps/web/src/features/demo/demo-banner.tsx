import { seconds } from '@foreshore/shared/time';
import { Alert, Link } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link as RouterLink } from 'react-router';
import { queryClient, trpc } from '../../api/client.ts';
import { useCan, useSession } from '../../api/session.ts';

const SLIM = { py: 0, alignItems: 'center', '& .MuiAlert-message, & .MuiAlert-icon': { py: 0.5 } };

export default function DemoBanner(): ReactNode {
  const { isDemo } = useSession();
  const mayPractise = useCan()('view', 'Instance');
  const demo = useQuery({
    ...trpc.auth.options.queryOptions(),
    refetchInterval: ({ state }) => state.data?.demo?.isReady === false && seconds(2),
  }).data?.demo;
  const isReady = demo?.isReady;

  const wasReady = useRef(isReady);
  useEffect(() => {
    if (isReady && wasReady.current === false) void queryClient.invalidateQueries();
    wasReady.current = isReady;
  }, [isReady]);

  if (!demo) return null;
  return (
    <Alert severity="info" role="note" sx={SLIM}>
      All of this is sample data: a real scan of a made-up company,{' '}
      {isReady ? 'with a generated history.' : 'running now. A generated history follows when it ends.'}{' '}
      {isDemo && 'This account is read-only.'}
      {mayPractise && (
        <Link component={RouterLink} to="/practice">
          Change the practice network
        </Link>
      )}
    </Alert>
  );
}
