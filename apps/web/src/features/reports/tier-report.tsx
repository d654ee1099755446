import { Alert, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useCan } from '../../api/session.ts';
import { formatDate } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { generate, type Report } from './generate.ts';

/** In place of the form, for a report that the provider schedules. */
export function TierReport({ report }: { report: Report }): ReactNode {
  const run = useMutation({ mutationFn: generate, meta: { failure: 'Failed to generate report' } });
  const { nextRunAt, status } = report;
  return (
    <>
      <Alert severity="info">
        The provider schedules this report, so it cannot be changed here.
        {nextRunAt && ` The next is due on ${formatDate(nextRunAt)}.`}
      </Alert>
      {status.errors.length > 0 && <Alert severity="error">{status.errors.join(' ')}</Alert>}
      {useCan()('update', 'Report') && (
        <Row>
          <Button variant="contained" loading={run.isPending} onClick={() => run.mutate(report)}>
            Generate PDF
          </Button>
        </Row>
      )}
    </>
  );
}
