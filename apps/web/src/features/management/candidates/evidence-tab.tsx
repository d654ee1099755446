import { Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Asset } from '../../../api/types.ts';
import { Badge } from '../../../ui/chips.tsx';
import { Row, Section, Spacer } from '../../../ui/layout.tsx';
import { Muted, RelativeTime, Truncated } from '../../../ui/text.tsx';
import { HAIRLINE } from '../../../ui/theme/colours.ts';
import { AssetLink } from '../../../widgets/asset-name.tsx';
import { Confidence, methodName } from './evidence.tsx';

export default function EvidenceTab({ asset }: { asset: Asset }): ReactNode {
  return (
    <Section title="Why it may be yours" actions={<Confidence percent={asset.confidence} />}>
      <Typography color="textSecondary">
        Each kind of evidence raises the confidence. A candidate is never contacted.
      </Typography>
      <Stack component="ul" sx={{ m: 0, mt: 1.5, p: 0, listStyle: 'none' }}>
        {asset.evidence.map(({ method, from, detail, lastSeenAt, isGone }) => (
          <Stack component="li" key={`${method} ${from.id}`} spacing={0.5} sx={{ py: 1.25, borderTop: HAIRLINE }}>
            <Row>
              <Typography sx={{ fontWeight: 550, flexShrink: 0 }}>{methodName(method)}</Typography>
              {isGone && <Badge>No longer seen</Badge>}
              <Muted>from</Muted>
              <Truncated>
                <AssetLink asset={from} />
              </Truncated>
              <Spacer />
              <Muted sx={{ flexShrink: 0 }}>
                <RelativeTime value={lastSeenAt} />
              </Muted>
            </Row>
            {detail && <Typography sx={{ overflowWrap: 'anywhere' }}>{detail}</Typography>}
          </Stack>
        ))}
      </Stack>
    </Section>
  );
}
