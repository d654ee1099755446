import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { Badge } from '../../ui/chips.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { capitalised } from '../../ui/format.ts';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted, RelativeTime } from '../../ui/text.tsx';
import { PortfolioPage } from './portfolio-page.tsx';
import { type StaffMember, StaffModal } from './staff-modal.tsx';

function twoFactorOf({ usesTwoFactor, mustUseTwoFactor }: StaffMember): ReactNode {
  if (usesTwoFactor) return <Badge tone="good">On</Badge>;
  return mustUseTwoFactor ? <Badge tone="medium">Required, not set up</Badge> : <Muted>Off</Muted>;
}

const COLUMNS: Column<StaffMember>[] = [
  { header: 'Email', cell: ({ email }) => email },
  { header: 'Role', width: 100, cell: ({ role }) => capitalised(role) },
  {
    header: 'Customers',
    cell: ({ hasAllCustomers, tenants }) =>
      hasAllCustomers ? 'All' : tenants.map(({ name }) => name).join(', ') || <Muted>None</Muted>,
  },
  { header: 'Two-factor', width: 170, cell: twoFactorOf },
  {
    header: 'Last login',
    width: 130,
    cell: ({ isInvited, lastLoginAt }) => (isInvited ? <Badge>Invited</Badge> : <RelativeTime value={lastLoginAt} />),
  },
];

export default function StaffPage(): ReactNode {
  const paging = usePaging();
  const [editing, setEditing] = useState<StaffMember | 'new'>();
  const remove = useMutation(trpc.staff.remove.mutationOptions({ meta: { success: 'Removed from every customer' } }));

  async function dismiss({ id, email }: StaffMember): Promise<void> {
    const body = 'They lose access to every customer at once, and so do their API keys.';
    if (await confirm({ title: `Remove ${email}?`, body, action: 'Remove', isDangerous: true })) remove.mutate({ id });
  }

  const add = (
    <Button variant="contained" startIcon={<Plus />} onClick={() => setEditing('new')}>
      Add staff
    </Button>
  );
  return (
    <PortfolioPage actions={add}>
      <DataTable
        label="Staff"
        columns={COLUMNS}
        query={useQuery(trpc.staff.list.queryOptions(paging, LIST))}
        paging={paging}
        onOpen={setEditing}
        empty={
          <EmptyState icon={Users} title="No staff yet">
            Staff have one role in all your customers, or in those that you choose.
          </EmptyState>
        }
        rowActions={(member) => (
          <ActionMenu
            icon
            label={`Actions for ${member.email}`}
            actions={[
              { label: 'Change access', onClick: () => setEditing(member) },
              { label: 'Remove', isDangerous: true, onClick: () => dismiss(member) },
            ]}
          />
        )}
      />
      {editing && <StaffModal member={editing === 'new' ? undefined : editing} onClose={() => setEditing(undefined)} />}
    </PortfolioPage>
  );
}
