import { formatDollars, PAYMENT_METHODS } from '@foreshore/shared/plans';
import { minutes, seconds } from '@foreshore/shared/time';
import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { download } from '../../api/download.ts';
import type { Output } from '../../api/types.ts';
import { formatDate } from '../../ui/format.ts';
import { Card, Row } from '../../ui/layout.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted, Truncated, Unknown } from '../../ui/text.tsx';
import { StateBadge } from './state-badge.tsx';

type Payment = Output<'billing', 'payments'>['data'][number];

const awaitsInvoice = ({ state, invoice }: Payment): boolean => state.name === 'Paid' && !invoice;

function Invoice({ payment }: { payment: Payment }): ReactNode {
  const { invoice } = payment;
  if (!invoice) return awaitsInvoice(payment) ? <Muted>Being prepared</Muted> : <Unknown />;
  return (
    <Button
      size="small"
      startIcon={<Download />}
      onClick={() => download(`/invoice/download/${invoice.id}`, `${invoice.number}.pdf`)}
    >
      {invoice.number}
    </Button>
  );
}

const COLUMNS: Column<Payment>[] = [
  { header: 'Date', width: 124, cell: ({ created_at }) => formatDate(created_at) },
  { header: 'Plan', cell: ({ description }) => description },
  { header: 'Amount', width: 110, align: 'right', cell: ({ amount }) => formatDollars(amount) },
  { header: 'Method', width: 130, cell: ({ payment_method }) => PAYMENT_METHODS[payment_method] },
  {
    header: 'Status',
    width: 280,
    cell: ({ state }) => (
      <Row>
        <StateBadge state={state} />
        <Truncated>{state.reason}</Truncated>
      </Row>
    ),
  },
  { header: 'Invoice', width: 156, cell: (payment) => <Invoice payment={payment} /> },
];

export function BillingHistory(): ReactNode {
  const paging = usePaging();
  const query = useQuery(
    trpc.billing.payments.queryOptions(paging, {
      ...LIST,
      refetchInterval: ({ state }) => (state.data?.data.some(awaitsInvoice) ? seconds(2) : minutes(3)),
    }),
  );
  return (
    <Card isFlush title="Billing history">
      <DataTable
        isBare
        label="Payments"
        columns={COLUMNS}
        query={query}
        paging={paging}
        rowId={({ payment_id }) => payment_id}
        empty={<EmptyState title="No payments yet" />}
      />
    </Card>
  );
}
