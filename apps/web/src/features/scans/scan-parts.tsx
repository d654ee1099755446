import { Button, LinearProgress } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { isUnderWay, type Scan } from '../../api/surface.ts';
import { Badge } from '../../ui/chips.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { capitalised, formatCount } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { Muted } from '../../ui/text.tsx';
import { useLock } from '../../widgets/locks.tsx';

const TONES = {
  queued: 'neutral',
  running: 'accent',
  completed: 'neutral',
  failed: 'bad',
  cancelled: 'warning',
} as const;

export function ScanState({ scan: { state, isPaused, waitsFor, problem } }: { scan: Scan }): ReactNode {
  if (waitsFor)
    return (
      <Badge tone="warning" hint={`It goes on when ${waitsFor} has an agent`}>
        Agent away
      </Badge>
    );
  return isPaused ? (
    <Badge hint="It goes on when quiet hours end">Paused</Badge>
  ) : (
    <Badge tone={TONES[state]} hint={problem ?? undefined}>
      {capitalised(state)}
    </Badge>
  );
}

export function Progress({ label, settled, total }: { label: string; settled: number; total: number }): ReactNode {
  return (
    <Row>
      <LinearProgress
        aria-label={label}
        variant="determinate"
        value={total && (100 * settled) / total}
        sx={{ flex: 1, borderRadius: 1 }}
      />
      <Muted sx={{ minWidth: 84, textAlign: 'right' }}>
        {formatCount(settled)} of {formatCount(total)}
      </Muted>
    </Row>
  );
}

export function durationOf({ startedAt, endedAt }: Scan): string | undefined {
  if (!startedAt) return undefined;
  const total = Math.max(1, Math.round(((endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt)) / 1000));
  const wholeMinutes = Math.floor(total / 60);
  if (wholeMinutes === 0) return `${total} s`;
  return wholeMinutes < 60
    ? `${wholeMinutes} min ${total % 60} s`
    : `${Math.floor(wholeMinutes / 60)} h ${wholeMinutes % 60} min`;
}

export function CancelScan({ scan }: { scan: Scan }): ReactNode {
  const can = useCan();
  const cancel = useMutation(
    trpc.scans.cancel.mutationOptions({
      meta: { success: 'The scan has been cancelled', failure: 'Failed to cancel the scan' },
    }),
  );
  if (useLock('schedule') || !isUnderWay(scan) || !can('update', 'Scan')) return null;

  async function ask(): Promise<void> {
    const question = { title: `Stop scanning ${scan.rootAsset.value}?`, body: 'What it has found so far stays.' };
    if (await confirm({ ...question, action: 'Stop the scan', isDangerous: true })) cancel.mutate({ id: scan.id });
  }
  return (
    <Button size="small" loading={cancel.isPending} onClick={ask}>
      Cancel scan
    </Button>
  );
}
