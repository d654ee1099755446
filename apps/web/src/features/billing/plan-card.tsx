import { formatPrice } from '@foreshore/shared/plans';
import { Box, ButtonBase, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { formatDate } from '../../ui/format.ts';
import { Row, Spacer } from '../../ui/layout.tsx';
import { Muted } from '../../ui/text.tsx';
import { colour, tone } from '../../ui/theme/colours.ts';
import { StateBadge, type Subscription } from './state-badge.tsx';

interface Props {
  title: string;
  price: string;
  note: string;
  badge?: ReactNode;
  isSelected?: boolean;
  /** Makes it selectable. */
  onSelect?: () => void;
}

export function PlanCard({ title, price, note, badge, isSelected = false, onSelect }: Props): ReactNode {
  const sx = {
    display: 'grid',
    justifyContent: 'stretch',
    alignContent: 'start',
    gap: 0.5,
    p: 1.5,
    font: 'inherit',
    textAlign: 'left',
    borderRadius: 1,
    border: `1px solid ${isSelected ? tone('accent').chart : colour.border}`,
    ...(onSelect && { '&:hover': { borderColor: tone('accent').chart } }),
  };
  const content = (
    <>
      <Row as="span">
        <strong>{title}</strong>
        <Spacer />
        {badge}
      </Row>
      <Typography component="span" sx={{ fontSize: 17, fontWeight: 600 }}>
        {price}
      </Typography>
      <Muted sx={{ fontSize: 12.5 }}>{note}</Muted>
    </>
  );
  return onSelect ? (
    <ButtonBase aria-pressed={isSelected} onClick={onSelect} sx={sx}>
      {content}
    </ButtonBase>
  ) : (
    <Box sx={sx}>{content}</Box>
  );
}

function noteOf({ state, charge_at, refill_at, starts_at, archived_at, cancelled }: Subscription): string {
  if (state.name === 'Waiting for payment') return 'Verifying your payment';
  if (state.name === 'Scheduled' && starts_at) return `Starts on ${formatDate(starts_at)}`;
  if (archived_at) return `Ended on ${formatDate(archived_at)}`;
  if (charge_at) return `Next payment on ${formatDate(charge_at)}`;
  return refill_at ? `${cancelled ? 'Cancelled. ' : ''}Ends on ${formatDate(refill_at)}` : 'No end date';
}

/** The card of a plan that the tenant has, or has ordered. */
export function HeldCard({ plan }: { plan: Subscription }): ReactNode {
  const size = plan.key === null ? 'No asset limit' : `Up to ${plan.key.toLocaleString('en')} assets`;
  const isListed = !plan.trial && plan.price_desc !== 'Custom';
  return (
    <PlanCard
      title={plan.price_desc}
      price={plan.plan_desc ? formatPrice(plan.price, plan.plan_desc) : 'Free'}
      note={isListed ? noteOf(plan) : `${size}. ${noteOf(plan)}`}
      badge={<StateBadge state={plan.state} />}
    />
  );
}
