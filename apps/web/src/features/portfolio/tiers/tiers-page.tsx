import { LOCKS } from '@foreshore/shared/locks';
import { plural } from '@foreshore/shared/text';
import { Button, Link } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Layers, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { LIST, trpc } from '../../../api/client.ts';
import { useCan, useSession } from '../../../api/session.ts';
import { inTenant } from '../../../api/tenant.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { TextInput } from '../../../ui/form.tsx';
import { Link as RouterLink } from '../../../ui/link.tsx';
import { RemoveAction } from '../../../ui/remove-action.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Muted, Truncated } from '../../../ui/text.tsx';
import { PortfolioPage } from '../portfolio-page.tsx';
import { ratingAndUp, type Tier } from './tier.ts';

function rescansOf({ policy, inheritedPolicy }: Tier): string {
  const count = policy.rescanDays ?? inheritedPolicy.rescanDays;
  if (count === 0) return 'On request';
  return count === 1 ? 'Daily' : `Every ${count} days`;
}

const COLUMNS: Column<Tier>[] = [
  { header: 'Tier', width: 150, cell: ({ name }) => <Truncated sx={{ fontWeight: 500 }}>{name}</Truncated> },
  {
    header: 'Customers',
    width: 100,
    align: 'right',
    cell: ({ id, customersCount }) => (
      <Link
        component={RouterLink}
        to={`/portfolio/customers?tierID=${id}`}
        onClick={(event) => event.stopPropagation()}
      >
        {customersCount}
      </Link>
    ),
  },
  { header: 'Scans', width: 120, cell: rescansOf },
  {
    header: 'Carries',
    width: 200,
    cell: ({ rules, alerts, reports }) =>
      [plural(rules.length, 'rule'), plural(alerts.length, 'alert'), plural(reports.length, 'report')].join(', '),
  },
  {
    header: 'Approval for',
    width: 130,
    cell: ({ approvalFrom }) => (approvalFrom ? ratingAndUp(approvalFrom) : <Muted>Nothing</Muted>),
  },
  {
    header: 'Locked',
    cell: ({ locks }) => locks.map((lock) => LOCKS[lock].label).join(', ') || <Muted>Nothing</Muted>,
  },
];

export default function TiersPage(): ReactNode {
  const paging = usePaging();
  const { tenant } = useSession();
  const navigate = useNavigate();
  const open = ({ id }: { id: string }): void => void navigate(inTenant(`/portfolio/tiers/${id}`, tenant?.id));
  const mayEdit = useCan()('update', 'Instance');
  const [isAdding, setAdding] = useState(false);
  const form = useForm({ defaultValues: { name: '' } });
  const add = useMutation(trpc.tiers.add.mutationOptions({ meta: { failure: false }, onSuccess: open }));
  const remove = useMutation(trpc.tiers.remove.mutationOptions({ meta: { success: 'Tier removed' } }));
  const action = mayEdit && (
    <Button variant="contained" startIcon={<Plus />} onClick={() => setAdding(true)}>
      Add tier
    </Button>
  );
  return (
    <PortfolioPage actions={action}>
      <DataTable
        label="Tiers"
        columns={COLUMNS}
        query={useQuery(trpc.tiers.list.queryOptions(paging, LIST))}
        paging={paging}
        onOpen={open}
        rowActions={({ id, name, customersCount }) =>
          mayEdit &&
          customersCount === 0 && (
            <RemoveAction name={name} consequence="No customer is on it." onRemove={() => remove.mutate({ id })} />
          )
        }
        empty={
          <EmptyState icon={Layers} title="No tiers yet">
            A tier gives many customers the same policy, rules, alerts and reports, and can lock their settings.
          </EmptyState>
        }
      />
      {isAdding && (
        <FormModal
          title="Add a tier"
          action="Add"
          form={form}
          onSubmit={(values) => add.mutateAsync(values)}
          onClose={() => setAdding(false)}
        >
          <TextInput name="name" label="Name" hint="As your sheet of customers spells it, such as Gold." />
        </FormModal>
      )}
    </PortfolioPage>
  );
}
