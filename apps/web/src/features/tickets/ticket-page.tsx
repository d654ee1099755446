import { hostLabel } from '@foreshore/shared/hostnames';
import { plural } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { Box, Button, Stack } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { Badge, SeverityChip } from '../../ui/chips.tsx';
import { DrawerLink } from '../../ui/drawer/index.ts';
import { formatDate } from '../../ui/format.ts';
import { Card, Row } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Muted } from '../../ui/text.tsx';

const STATES = { creating: 'Being sent', open: 'Open', retesting: 'Marked as done, and being retested', done: 'Done' };

/** Where the link in a mailed ticket leads, since a help desk that only takes mail cannot be asked whether it is done. */
export default function TicketPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery(trpc.tickets.getMailed.queryOptions({ id }, { refetchInterval: seconds(10) }));
  const markDone = useMutation(
    trpc.tickets.markDone.mutationOptions({ meta: { success: 'Its issues are being retested' } }),
  );
  const mayMark = useCan()('update', 'Issue');
  return (
    <Loaded query={query}>
      {({ ticketKey, state, createdAt, issues, openIssues }) => (
        <Page title={`Ticket ${ticketKey}`} description={`Sent by email on ${formatDate(createdAt)}`}>
          <Card
            title={STATES[state]}
            description={`${plural(openIssues, 'issue')} still open`}
            actions={
              mayMark &&
              (state === 'open' || openIssues > 0) && (
                <Button variant="contained" loading={markDone.isPending} onClick={() => markDone.mutate({ id })}>
                  {state === 'open' ? 'Mark as done and retest' : 'Retest again'}
                </Button>
              )
            }
          >
            <Stack spacing={1.25}>
              {issues.map((issue) => (
                <Row key={issue.id}>
                  <SeverityChip rating={issue.severity.rating} />
                  <Box sx={{ flex: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
                    <DrawerLink kind="issue" id={issue.id}>
                      {issue.name}
                    </DrawerLink>{' '}
                    <Muted>
                      on{' '}
                      {[
                        hostLabel(issue.asset, issue.hostnames),
                        ...issue.targets.filter((target) => target !== issue.asset.value),
                      ].join(', at ')}
                    </Muted>
                  </Box>
                  <Badge tone={issue.status.id === 'fixed' ? 'good' : 'neutral'}>{issue.status.name}</Badge>
                </Row>
              ))}
            </Stack>
          </Card>
        </Page>
      )}
    </Loaded>
  );
}
