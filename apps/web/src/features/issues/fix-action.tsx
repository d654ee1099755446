import { Alert, AlertTitle, Box, Button, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { useCan } from '../../api/session.ts';
import type { Output } from '../../api/types.ts';
import { Badge, KevChip, SeverityChip } from '../../ui/chips.tsx';
import { formatCount, formatDate } from '../../ui/format.ts';
import { KeyValues } from '../../ui/key-values.tsx';
import { Row } from '../../ui/layout.tsx';
import { Link } from '../../ui/link.tsx';
import { Modal } from '../../ui/modal.tsx';
import { SeverityCounts } from '../../ui/severity-counts.tsx';
import { Muted, Prose } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { CreateTicket } from '../../widgets/create-ticket.tsx';
import { HostLabel } from '../../widgets/host-label.tsx';
import { Assign } from './assign.tsx';
import { useIssueFilter } from './filters.tsx';
import { listLink } from './lists.ts';

export type FixAction = Output<'fixFirst', 'list'>['data'][number];

export function FixActionModal({ action, onClose }: { action: FixAction; onClose: () => void }): ReactNode {
  const can = useCan();
  const { filters } = useViewParams();
  const { actionID: _, ...shown } = useIssueFilter();
  const filter = { ...shown, actionID: action.id, status: ['open' as const] };
  const others = action.assetsCount - action.assets.length;
  return (
    <Modal
      title={action.title}
      onClose={onClose}
      actions={
        <>
          <CreateTicket subject={{ actionID: action.id, filter: shown }} />
          {can('update', 'Issue') && <Assign selection={{ filter }} />}
          <Button
            size="small"
            variant="contained"
            component={Link}
            to={listLink('open', filters, { actionID: action.id })}
          >
            View the issues
          </Button>
        </>
      }
    >
      <Stack spacing={2}>
        <Row>
          <SeverityChip {...action.severity} />
          {action.kevCount > 0 && <KevChip />}
          {action.overdueCount > 0 && <Badge tone="bad">Overdue</Badge>}
          <Muted>{action.effect}</Muted>
        </Row>
        <Alert role="note" severity="info" icon={false}>
          <AlertTitle>What to do</AlertTitle>
          <Prose>{action.solution}</Prose>
        </Alert>
        <KeyValues
          labelWidth={110}
          items={{
            Priority: `${action.priority} of 100`,
            Why: (
              <Box component="ul" sx={{ m: 0, pl: 2 }}>
                {action.reasons.map((reason) => (
                  <li key={reason}>{reason}</li>
                ))}
              </Box>
            ),
            Issues: <SeverityCounts counts={action.counts} />,
            Where: (
              <Stack>
                {action.assets.map((asset) => (
                  <HostLabel key={asset.id} asset={asset} hostnames={asset.hostnames} />
                ))}
                {others > 0 && <Muted>and {formatCount(others)} more</Muted>}
              </Stack>
            ),
            Due: action.dueAt && formatDate(action.dueAt),
          }}
        />
      </Stack>
    </Modal>
  );
}
