import { describeLimit, formatPrice, type Period } from '@foreshore/shared/plans';
import { plural } from '@foreshore/shared/text';
import { Box, Button, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import type { PlanStatus } from '../../api/plan.ts';
import { Badge } from '../../ui/chips.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { Card, Row, Spacer } from '../../ui/layout.tsx';
import { Muted } from '../../ui/text.tsx';
import { OrderSummaryModal } from './order-summary.tsx';
import { HeldCard, PlanCard } from './plan-card.tsx';
import type { Subscription } from './state-badge.tsx';

const CANCEL_QUESTION = {
  title: 'Cancel the subscription?',
  body: 'You will not be charged again. Scanning goes on until the end of the period that you paid for, and nothing is deleted.',
  action: 'Cancel subscription',
  isDangerous: true,
};

function CancelButton(): ReactNode {
  const cancel = useMutation(trpc.billing.cancel.mutationOptions({ meta: { success: 'Subscription cancelled' } }));
  return (
    <Button loading={cancel.isPending} onClick={async () => (await confirm(CANCEL_QUESTION)) && cancel.mutate()}>
      Cancel subscription
    </Button>
  );
}

interface Props {
  status: PlanStatus;
  /** The present one first. */
  subscriptions: Subscription[];
  advice?: string;
}

export function PlanSelector({ status, subscriptions, advice }: Props): ReactNode {
  const [period, setPeriod] = useState<Period>(subscriptions[0]?.plan_desc ?? 'monthly');
  const [selected, setSelected] = useState<number>();
  const [isOrdering, setOrdering] = useState(false);
  const schema = useQuery(trpc.billing.pricing.queryOptions(undefined, { enabled: status.isBillingOn })).data
    ?.plan_schema;

  const held = subscriptions.filter(({ state }) => state.name !== 'Replaced' && state.name !== 'Checkout open');
  const renewing = held.find(({ charge_at }) => charge_at);
  const isKept = (key: number, price: number): boolean =>
    !status.isPaymentOverdue && renewing?.key === key && renewing.plan_desc === period && renewing.price === price;
  const offers = schema?.[period].price_list.filter(({ key, value }) => !isKept(key, value)) ?? [];
  const fitting = schema?.monthly.price_list.find(({ key }) => key >= status.billableAssets)?.key;
  const chosen = offers.find(({ key }) => key === selected);
  const hasPrices = Boolean(schema?.monthly.price_list.length);
  const hasDiscount = schema?.yearly.price_list.every(
    ({ value }, index) => value <= 10 * (schema.monthly.price_list[index]?.value ?? 0) + 0.005,
  );

  const periods = (
    <ToggleButtonGroup
      aria-label="Billing period"
      value={period}
      onChange={(_, next: Period | null) => setPeriod(next ?? period)}
    >
      <ToggleButton value="monthly">Monthly</ToggleButton>
      <ToggleButton value="yearly">Yearly{hasDiscount && ' (2 months free)'}</ToggleButton>
    </ToggleButtonGroup>
  );
  return (
    <Card title="Plan" description={advice} actions={hasPrices && periods}>
      <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(230px, 1fr))', gap: 1.5 }}>
        {held.map((plan) => (
          <HeldCard key={plan.subscription_id} plan={plan} />
        ))}
        {offers.map(({ key, value }) => (
          <PlanCard
            key={key}
            title={plural(key, 'asset')}
            price={formatPrice(value, period)}
            note={key === fitting ? 'The smallest that covers your assets' : describeLimit(key)}
            badge={key === selected && <Badge tone="accent">Selected</Badge>}
            isSelected={key === selected}
            onSelect={() => setSelected(key)}
          />
        ))}
      </Box>
      <Row sx={{ mt: 1.5 }}>
        {!status.isBillingOn && <Muted>This installation takes no payments online. The operator sets your plan.</Muted>}
        {schema && !hasPrices && <Muted>No plans are on sale yet. Use Contact Us to ask for a proposal.</Muted>}
        {renewing && <CancelButton />}
        <Spacer />
        {hasPrices && (
          <Button variant="contained" disabled={!chosen} onClick={() => setOrdering(true)}>
            Continue to payment
          </Button>
        )}
      </Row>
      {isOrdering && chosen && (
        <OrderSummaryModal choice={{ key: chosen.key, plan_desc: period }} onClose={() => setOrdering(false)} />
      )}
    </Card>
  );
}
