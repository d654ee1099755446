import { seconds } from '@foreshore/shared/time';
import { Link } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { queryClient, trpc } from '../../api/client.ts';
import { useCan, useSession } from '../../api/session.ts';
import { Badge } from '../../ui/chips.tsx';
import { Row } from '../../ui/layout.tsx';
import { Link as RouterLink } from '../../ui/link.tsx';
import { PHONE } from '../../ui/theme/phone.ts';

/** It stands in the header, where it takes no row from a list. */
export default function DemoNotice(): ReactNode {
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
  const history = isReady ? 'with a generated history.' : 'running now. A generated history follows when it ends.';
  return (
    <Row
      role="note"
      sx={{
        mr: 1.5,
        fontSize: 12.5,
        whiteSpace: 'nowrap',
        [PHONE]: { order: 1, flexBasis: '100%', px: 0.75, py: 0.25 },
      }}
    >
      <Badge tone="accent" icon={FlaskConical} hint={`A real scan of a made-up company, ${history}`}>
        Sample data{isDemo && ', read-only'}
        {!isReady && ', no history yet'}
      </Badge>
      {mayPractise && (
        <Link component={RouterLink} to="/practice" noWrap>
          Practice network
        </Link>
      )}
    </Row>
  );
}
