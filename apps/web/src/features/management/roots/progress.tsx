import { SCANNING_STATUSES } from '@foreshore/shared/schemas/progress';
import { seconds } from '@foreshore/shared/time';
import { LinearProgress, Tooltip } from '@mui/material';
import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '../../../api/types.ts';
import { Row } from '../../../ui/layout.tsx';
import { Muted, Truncated, Unknown } from '../../../ui/text.tsx';
import { colour } from '../../../ui/theme/colours.ts';

export type Progress = Output<'roots', 'progress'>;

export const PROGRESS_POLLING = { refetchInterval: seconds(30) };

export function ProgressSummary({ progress }: { progress: Progress | undefined }): ReactNode {
  if (!progress) return <Unknown />;
  const { status, percent, note } = progress;
  if (percent === 0) return <Muted title={note ?? undefined}>{SCANNING_STATUSES[status]}</Muted>;
  return (
    <Row>
      <LinearProgress aria-label="Progress" variant="determinate" value={percent} sx={{ width: 36, flexShrink: 0 }} />
      <Truncated>{SCANNING_STATUSES[status]}</Truncated>
      {note && (
        <Tooltip title={note}>
          <Info color={colour.muted} style={{ width: 14, height: 14 }} />
        </Tooltip>
      )}
    </Row>
  );
}
