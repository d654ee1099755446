import { Alert, Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { confirm } from '../../ui/confirm.tsx';
import { formatDate } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import type { Report } from './generate.ts';
import { ReleaseModal } from './release-modal.tsx';

const DISCARD = { title: 'Discard this draft?', body: 'Nobody gets it.', action: 'Discard', isDangerous: true };

/** The runs that wait for the reader to release them. The server lists none to anyone who may not. */
export function Drafts({ report }: { report: Report }): ReactNode {
  const { id } = report;
  const enabled = useCan()('update', 'Report') && report.drafts > 0;
  const { data } = useQuery(trpc.reports.runs.queryOptions({ id, size: 100 }, { ...LIST, enabled }));
  const discard = useMutation(
    trpc.reports.discard.mutationOptions({
      meta: { success: 'Draft discarded', failure: 'Failed to discard the draft' },
    }),
  );
  const [releasing, setReleasing] = useState<string>();
  const drafts = enabled ? data?.data.filter(({ isHeld, endedAt }) => isHeld && endedAt) : [];
  return (
    <>
      {drafts?.map(({ id: runID, createdAt }) => (
        <Alert key={runID} severity="info" role="note">
          The draft of {formatDate(createdAt)} waits for your comment and release.
          <Row sx={{ mt: 1 }}>
            <Button size="small" variant="contained" onClick={() => setReleasing(runID)}>
              Review and release
            </Button>
            <Button size="small" onClick={async () => (await confirm(DISCARD)) && discard.mutate({ id, runID })}>
              Discard
            </Button>
          </Row>
        </Alert>
      ))}
      {releasing && <ReleaseModal report={report} runId={releasing} onClose={() => setReleasing(undefined)} />}
    </>
  );
}
