import { CAMPAIGN_VERDICTS, type CampaignVerdict } from '@foreshore/shared/schemas/campaigns';
import { plural } from '@foreshore/shared/text';
import { Box, LinearProgress } from '@mui/material';
import type { ReactNode } from 'react';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { formatCount } from '../../ui/format.ts';
import { colour, tone, type ToneName } from '../../ui/theme/colours.ts';

export type Campaign = Output<'campaigns', 'get'>;

export const VERDICT_TONES: Record<CampaignVerdict, ToneName> = {
  affected: 'bad',
  'version-unknown': 'warning',
  'not-checked': 'neutral',
  clear: 'good',
};

export const VerdictBadge = ({ verdict }: { verdict: CampaignVerdict }): ReactNode => (
  <Badge tone={VERDICT_TONES[verdict]}>{CAMPAIGN_VERDICTS[verdict]}</Badge>
);

export const STATES = { draft: 'Draft', active: 'Active', closed: 'Closed' };
const STATE_TONES = { draft: 'warning', active: 'accent', closed: 'neutral' } as const;

export const StateBadge = ({ state }: Pick<Campaign, 'state'>): ReactNode => (
  <Badge tone={STATE_TONES[state]}>{STATES[state]}</Badge>
);

/** A provider's campaign counts customers, and a tenant's own counts assets. */
export const countsOf = ({ tenant, customers, assets }: Campaign): Campaign['customers'] =>
  tenant ? assets : customers;

export function progressText({ customers, assets, clearedAssets, everAffectedAssets }: Campaign): string {
  if (everAffectedAssets > 0 && customers.affected + customers['version-unknown'] + customers['not-checked'] > 0)
    return `${formatCount(clearedAssets)} of ${plural(everAffectedAssets, 'affected asset')} now clear`;
  if (assets['version-unknown'] > 0) return `${plural(assets['version-unknown'], 'asset')} may be affected`;
  return customers['not-checked'] > 0 ? 'None found, but not all was checked' : 'Nobody is affected';
}

/** How many of the assets that were ever affected are clear now. */
export function ProgressBar({ campaign: { clearedAssets, everAffectedAssets } }: { campaign: Campaign }): ReactNode {
  if (everAffectedAssets === 0) return null;
  return (
    <LinearProgress
      variant="determinate"
      aria-label="Affected assets that are now clear"
      value={(100 * clearedAssets) / everAffectedAssets}
      sx={{ height: 6, borderRadius: 1, bgcolor: colour.border, '& > *': { bgcolor: tone('good').chart } }}
    />
  );
}

/** For a cell whose text must be read whole. */
export const Wrapped = ({ children }: { children: ReactNode }): ReactNode => (
  <Box sx={{ py: 0.75, whiteSpace: 'normal', overflowWrap: 'anywhere' }}>{children}</Box>
);
