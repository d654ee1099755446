import { CAMPAIGN_VERDICTS, campaignVerdict } from '@foreshore/shared/schemas/campaigns';
import { plural } from '@foreshore/shared/text';
import { Box, ButtonBase, CircularProgress, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { Dot, KevChip } from '../../ui/chips.tsx';
import { formatCount } from '../../ui/format.ts';
import { Card, Row, Spacer } from '../../ui/layout.tsx';
import { Muted } from '../../ui/text.tsx';
import { colour, HAIRLINE } from '../../ui/theme/colours.ts';
import { PHONE } from '../../ui/theme/phone.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { type Campaign, countsOf, ProgressBar, progressText, StateBadge, VERDICT_TONES } from './parts.tsx';

const TILES = {
  display: 'grid',
  gap: 1,
  gridTemplateColumns: 'repeat(4, 1fr)',
  [PHONE]: { gridTemplateColumns: '1fr 1fr' },
};
const TILE = {
  font: 'inherit',
  display: 'block',
  px: 1.5,
  py: 1,
  border: HAIRLINE,
  borderRadius: 1,
  textAlign: 'left',
  '&:hover': { bgcolor: colour.subtle },
};

export function Summary({ campaign }: { campaign: Campaign }): ReactNode {
  const params = useViewParams();
  const { state, isFromKev, understoodAs, tenant, checks } = campaign;
  const counts = countsOf(campaign);
  return (
    <Card>
      <Stack spacing={1.5}>
        <Row sx={{ flexWrap: 'wrap' }}>
          <StateBadge state={state} />
          {isFromKev && <KevChip />}
          <Muted sx={{ overflowWrap: 'anywhere' }}>Looks for {understoodAs}.</Muted>
        </Row>
        <Box sx={TILES}>
          {campaignVerdict.options.map((verdict) => (
            <ButtonBase
              key={verdict}
              sx={TILE}
              onClick={() => params.set({ verdict, view: undefined, tenantID: undefined })}
            >
              <Box component="span" sx={{ display: 'block' }}>
                <Dot tone={VERDICT_TONES[verdict]} /> {CAMPAIGN_VERDICTS[verdict]}
              </Box>
              <Box component="span" sx={{ fontSize: 22, fontWeight: 600 }}>
                {formatCount(counts[verdict])}
              </Box>{' '}
              <Muted>{`${tenant ? 'asset' : 'customer'}${counts[verdict] === 1 ? '' : 's'}`}</Muted>
            </ButtonBase>
          ))}
        </Box>
        <ProgressBar campaign={campaign} />
        <Row aria-live="polite" sx={{ flexWrap: 'wrap' }}>
          <Typography sx={{ fontWeight: 500 }}>{progressText(campaign)}</Typography>
          <Spacer />
          {checks.pending > 0 && (
            <>
              <CircularProgress size={14} aria-label="Checking" />
              <Muted>
                Checking again: {formatCount(checks.total - checks.pending)} of {plural(checks.total, 'probe')} done
              </Muted>
            </>
          )}
        </Row>
      </Stack>
    </Card>
  );
}
