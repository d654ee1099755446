import { formatPrice } from '@foreshore/shared/plans';
import { Alert, Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { SearchFilter } from '../../../ui/filters/index.ts';
import { formatDate } from '../../../ui/format.ts';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Unknown } from '../../../ui/text.tsx';
import { useViewParams } from '../../../ui/view-params.tsx';
import { OperatorPage } from '../../../widgets/operator-page.tsx';
import { Quota } from '../../../widgets/quota.tsx';
import { StateBadge } from '../state-badge.tsx';
import { type Customer, GrantModal, ProposalModal, TransferModal } from './plan-modals.tsx';
import { PriceListModal } from './price-list.tsx';

const KINDS = { admin_added: 'Admin-added', trial: 'Trial', paid: 'Paid' };
const MODALS = { grant: GrantModal, transfer: TransferModal, proposal: ProposalModal };

function termOf({ subscription: { charge_at, refill_at, archived_at } }: Customer): ReactNode {
  if (archived_at) return `Ended ${formatDate(archived_at)}`;
  return refill_at ? `${charge_at ? 'Renews' : 'Ends'} ${formatDate(refill_at)}` : <Unknown />;
}

const COLUMNS: Column<Customer>[] = [
  { header: 'Tenant', cell: ({ name }) => name },
  { header: 'Account', width: 120, cell: ({ kind }) => KINDS[kind] },
  { header: 'Status', width: 90, cell: ({ subscription }) => <StateBadge state={subscription.state} /> },
  {
    header: 'Billable assets',
    width: 130,
    align: 'right',
    cell: ({ billableAssets, subscription }) => <Quota used={billableAssets} limit={subscription.key} />,
  },
  {
    header: 'Price',
    width: 150,
    cell: ({ subscription: { price, plan_desc } }) => (plan_desc ? formatPrice(price, plan_desc) : <Unknown />),
  },
  { header: 'Term', width: 170, cell: termOf },
  { header: 'Open proposal', cell: ({ proposal }) => proposal?.name ?? <Unknown /> },
];

export default function PlansPage(): ReactNode {
  const params = useViewParams();
  const paging = usePaging();
  const [open, setOpen] = useState<{ kind: keyof typeof MODALS; customer: Customer }>();
  const [isPricing, setPricing] = useState(false);
  const pricing = useQuery(trpc.billing.pricing.queryOptions()).data;
  const query = useQuery(trpc.plans.list.queryOptions({ nameIncludes: params.text('nameIncludes'), ...paging }, LIST));
  const withdraw = useMutation(trpc.plans.withdraw.mutationOptions({ meta: { success: 'Proposal withdrawn' } }));
  const Open = open && MODALS[open.kind];

  return (
    <OperatorPage>
      {pricing?.isBillingOn === false && (
        <Alert severity="info">
          Trials and online payment are off until STRIPE_SECRET_KEY or PAYPAL_CLIENT_ID is set. You can still set plans
          and record bank transfers.
        </Alert>
      )}
      {pricing?.isBillingOn && pricing.plan_schema.monthly.price_list.length === 0 && (
        <Alert severity="warning">The price list is empty, so customers have no plan to choose.</Alert>
      )}
      <DataTable
        label="Plans"
        columns={COLUMNS}
        query={query}
        paging={paging}
        filters={<SearchFilter name="nameIncludes" label="Search tenants" />}
        actions={<Button onClick={() => setPricing(true)}>Edit price list</Button>}
        rowActions={(customer) => (
          <ActionMenu
            icon
            label={`Actions for ${customer.name}`}
            actions={[
              { label: 'Set plan', onClick: () => setOpen({ kind: 'grant', customer }) },
              { label: 'Record a bank transfer', onClick: () => setOpen({ kind: 'transfer', customer }) },
              { label: 'Make a proposal', onClick: () => setOpen({ kind: 'proposal', customer }) },
              ...(customer.proposal
                ? [{ label: 'Withdraw the proposal', onClick: () => withdraw.mutate({ id: customer.id }) }]
                : []),
            ]}
          />
        )}
      />
      {Open && <Open customer={open.customer} onClose={() => setOpen(undefined)} />}
      {isPricing && pricing && <PriceListModal pricing={pricing} onClose={() => setPricing(false)} />}
    </OperatorPage>
  );
}
