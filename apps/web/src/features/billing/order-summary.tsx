import { formatDollars, formatPrice } from '@foreshore/shared/plans';
import { plural } from '@foreshore/shared/text';
import { Alert, Button, Stack } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CreditCard } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { usePlanStatus } from '../../api/plan.ts';
import type { Input } from '../../api/types.ts';
import { formatDate } from '../../ui/format.ts';
import { KeyValues } from '../../ui/key-values.tsx';
import { Row } from '../../ui/layout.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Muted } from '../../ui/text.tsx';

type Choice = Input<'billing', 'orderSummary'>;

const GO_TO_PROVIDER = {
  meta: { failure: 'The order could not be placed' },
  onSuccess: ({ url }: { url: string }) => location.assign(url),
};

function BuyButtons({ order }: { order: Input<'billing', 'chargeStripe'> }): ReactNode {
  const methods = usePlanStatus()?.paymentMethods;
  const card = useMutation(trpc.billing.chargeStripe.mutationOptions(GO_TO_PROVIDER));
  const paypal = useMutation(trpc.billing.chargePaypal.mutationOptions(GO_TO_PROVIDER));
  return (
    <Row sx={{ justifyContent: 'end' }}>
      {methods?.includes('paypal') && (
        <Button loading={paypal.isPending} disabled={card.isPending} onClick={() => paypal.mutate(order)}>
          Buy with PayPal
        </Button>
      )}
      {methods?.includes('credit_card') && (
        <Button
          variant="contained"
          startIcon={<CreditCard />}
          loading={card.isPending}
          disabled={paypal.isPending}
          onClick={() => card.mutate(order)}
        >
          Buy with Credit Card
        </Button>
      )}
    </Row>
  );
}

/** The terms as the server has them, after any `facts` of the caller's, and the buttons to pay. */
export function OrderSummary({ choice, facts }: { choice: Choice; facts?: Record<string, ReactNode> }): ReactNode {
  const billable = usePlanStatus()?.billableAssets ?? 0;
  return (
    <Loaded query={useQuery(trpc.billing.orderSummary.queryOptions(choice))}>
      {({ description, key, price, plan_desc, due_now, starts_at, charge_at }) => (
        <Stack spacing={2}>
          <KeyValues
            items={{
              ...facts,
              Description: description,
              Price: formatPrice(price, plan_desc),
              Starts: starts_at ? `${formatDate(starts_at)}, when your present plan runs out` : 'At once',
              'First payment': charge_at && `${formatDate(charge_at)}. What you have paid covers the time until then.`,
              'Due now': <strong>{formatDollars(due_now)}</strong>,
            }}
          />
          {billable > key && (
            <Alert severity="warning">
              You have {plural(billable, 'billable asset')}, so {billable - key} would not be scanned. None is deleted.
            </Alert>
          )}
          <Muted>It renews {plan_desc} until you cancel it.</Muted>
          <BuyButtons order={{ ...choice, price }} />
        </Stack>
      )}
    </Loaded>
  );
}

export const OrderSummaryModal = ({ choice, onClose }: { choice: Choice; onClose: () => void }): ReactNode => (
  <Modal title="Order summary" onClose={onClose}>
    <OrderSummary choice={choice} />
  </Modal>
);
