import type { Rating } from '@foreshore/shared/severity';
import { Box, Tooltip } from '@mui/material';
import { Flame, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { capitalised } from './format.ts';
import { tone, type ToneName } from './theme/colours.ts';

interface BadgeProps {
  /** `good` is for fixed or verified only. */
  tone?: ToneName;
  icon?: LucideIcon;
  hint?: string;
  children: ReactNode;
}

const BADGE = {
  display: 'inline-flex',
  alignItems: 'center',
  gap: '4px',
  flexShrink: 0,
  height: 20,
  px: '6px',
  borderRadius: '4px',
  fontSize: 11.5,
  fontWeight: 550,
  whiteSpace: 'nowrap',
  verticalAlign: 'middle',
  '& .lucide': { width: 12, height: 12, strokeWidth: 2.25 },
};

/** A status in a word and a colour. */
export function Badge({ tone: name = 'neutral', icon: Icon, hint, children }: BadgeProps): ReactNode {
  const badge = (
    <Box component="span" data-badge sx={{ ...BADGE, color: tone(name).text, bgcolor: tone(name).fill }}>
      {Icon && <Icon />}
      {children}
    </Box>
  );
  return hint ? (
    <Tooltip describeChild title={hint}>
      {badge}
    </Tooltip>
  ) : (
    badge
  );
}

export function SeverityChip({ rating, score }: { rating: Rating; score?: number }): ReactNode {
  return (
    <Badge tone={rating}>
      {capitalised(rating)}
      {score !== undefined && rating !== 'info' && <span>{score.toFixed(1)}</span>}
    </Badge>
  );
}

export const KevChip = (): ReactNode => (
  <Badge tone="kev" icon={Flame} hint="In CISA's catalogue of known exploited vulnerabilities">
    KEV
  </Badge>
);

export const Dot = ({ tone: name }: { tone: ToneName }): ReactNode => (
  <Box
    component="span"
    sx={{ display: 'inline-block', flexShrink: 0, width: 8, height: 8, borderRadius: '50%', bgcolor: tone(name).chart }}
  />
);
