import type { BillingRef } from '@foreshore/shared/plans';
import { Alert, type AlertColor, Button } from '@mui/material';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { billingLink } from '../api/plan.ts';
import { useCan } from '../api/session.ts';

export interface PlanNoticeProps {
  title: string;
  severity: AlertColor;
  reason: BillingRef;
  children: ReactNode;
}

/** Says what the plan keeps from the user, and leads to Billing those who can change it. */
export function PlanNotice({ title, severity, reason, children }: PlanNoticeProps): ReactNode {
  const mayBuy = useCan()('update', 'Billing');
  const isAtBilling = useLocation().pathname === '/account/billing';
  const action = mayBuy && !isAtBilling && (
    <Button size="small" component={Link} to={billingLink(reason)} sx={{ whiteSpace: 'nowrap' }}>
      Choose a plan
    </Button>
  );
  return (
    <Alert severity={severity} action={action}>
      <strong>{title}.</strong> {children} {!mayBuy && 'The owner of the account can choose a plan.'}
    </Alert>
  );
}
