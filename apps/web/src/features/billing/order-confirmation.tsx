import { PAYMENT_METHODS } from '@foreshore/shared/plans';
import { Alert, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { trpc } from '../../api/client.ts';
import { formatDate } from '../../ui/format.ts';
import { Modal } from '../../ui/modal.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import type { Subscription } from './state-badge.tsx';

const RETURN_PARAMETERS = { payload: null, success: null, token: null, ba_token: null, subscription_id: null };

function Outcome({ order, isCompleted }: { order?: Subscription; isCompleted: boolean }): ReactNode {
  if (order?.state.name === 'Active')
    return <Alert severity="success">Thank you. Your plan is active, and scanning has resumed.</Alert>;
  if (order?.state.name === 'Scheduled' && order.starts_at)
    return <Alert severity="success">Thank you. Your new plan starts on {formatDate(order.starts_at)}.</Alert>;
  if (!order || !isCompleted)
    return <Alert severity="info">The order was not completed, and you were not charged.</Alert>;
  return (
    <Alert severity="info">
      Thank you. Validating the payment takes a few minutes, and at times up to a day. Your plan starts as soon as it is
      done.
    </Alert>
  );
}

/** Opens on the way back from Stripe or PayPal. The address only names the order: its state is the server's. */
export function OrderConfirmation({ subscriptions }: { subscriptions: Subscription[] }): ReactNode {
  const params = useViewParams();
  const orderId = params.text('payload');
  const { mutate: refresh } = useMutation(trpc.billing.refresh.mutationOptions({ meta: { failure: false } }));
  useEffect(() => {
    if (orderId) refresh();
  }, [orderId, refresh]);
  if (!orderId) return null;

  const order = subscriptions.find(({ subscription_id }) => subscription_id === orderId);
  const method = order?.payment_method ?? (params.text('ba_token') ? 'paypal' : 'credit_card');
  const close = (): void => params.set(RETURN_PARAMETERS);
  return (
    <Modal
      title={`Order confirmation: ${PAYMENT_METHODS[method]}`}
      onClose={close}
      actions={<Button onClick={close}>Done</Button>}
    >
      <Outcome order={order} isCompleted={params.flag('success') ?? false} />
    </Modal>
  );
}
