import { Paper } from '@mui/material';
import type { ReactNode } from 'react';
import type { Asset } from '../../../api/types.ts';
import { Row, Spacer } from '../../../ui/layout.tsx';
import { Mono, RelativeTime, Truncated } from '../../../ui/text.tsx';
import { HAIRLINE } from '../../../ui/theme/colours.ts';
import { Screenshot } from '../screenshot.tsx';

export default function ScreenshotTab({ asset }: { asset: Asset }): ReactNode {
  const screenshot = asset.metadata?.screenshot;
  if (!screenshot) return null;
  return (
    <Paper variant="outlined" sx={{ overflow: 'hidden' }}>
      <Row sx={{ px: 1.5, height: 36, color: 'text.secondary', whiteSpace: 'nowrap', borderBottom: HAIRLINE }}>
        <Truncated>
          <Mono>{screenshot.url}</Mono>
        </Truncated>
        <Spacer />
        <RelativeTime value={screenshot.takenAt} />
      </Row>
      <Screenshot {...screenshot} />
    </Paper>
  );
}
