import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { trpc } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import { Card } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { OrderSummary } from './order-summary.tsx';

export default function OfferPage(): ReactNode {
  const { email } = useSession();
  return (
    <Page title="Custom subscription">
      <Loaded query={useQuery(trpc.billing.proposal.queryOptions())}>
        {(proposal) =>
          proposal ? (
            <Card title={proposal.name} sx={{ maxWidth: 620 }}>
              <OrderSummary
                choice={{ plan_id: proposal.plan_id }}
                facts={{ Email: email, Shipping: proposal.proposal_type.name }}
              />
            </Card>
          ) : (
            <Navigate replace to="/account/billing" />
          )
        }
      </Loaded>
    </Page>
  );
}
