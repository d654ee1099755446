import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import type { Output } from '../../api/types.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { Badge } from '../../ui/chips.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { SearchFilter } from '../../ui/filters/index.ts';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Muted, RelativeTime } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { OperatorPage } from '../../widgets/operator-page.tsx';

type Account = Output<'instance', 'accounts'>['data'][number];

const COLUMNS: Column<Account>[] = [
  { header: 'Email', cell: ({ email }) => email },
  { header: 'Tenants', cell: ({ tenants }) => tenants.map(({ name }) => name).join(', ') || <Muted>None</Muted> },
  { header: 'Rights', width: 110, cell: ({ isOperator }) => isOperator && <Badge>Operator</Badge> },
  { header: 'Last login', width: 130, cell: ({ lastLoginAt }) => <RelativeTime value={lastLoginAt} /> },
  { header: 'Created', width: 130, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

export default function AccountsPage(): ReactNode {
  const paging = usePaging();
  const emailIncludes = useViewParams().text('emailIncludes');
  const change = useMutation(trpc.instance.changeAccount.mutationOptions({ meta: { success: 'Account saved' } }));
  const reset = useMutation(trpc.account.resetTwoFactor.mutationOptions({ meta: { success: 'Two-factor reset' } }));

  async function toggle({ id, email, isOperator }: Account, action: string): Promise<void> {
    const body = 'An operator approves roots and tenants, manages staff, and can pause scanning.';
    if (await confirm({ title: `${action}: ${email}?`, body, action })) change.mutate({ id, isOperator: !isOperator });
  }

  async function resetTwoFactor({ id, email }: Account): Promise<void> {
    const body = 'Make sure that it is they who ask. Their password alone will then log in.';
    if (await confirm({ title: `Reset two-factor for ${email}?`, body, action: 'Reset', isDangerous: true }))
      reset.mutate({ id });
  }

  return (
    <OperatorPage>
      <DataTable
        label="Accounts"
        columns={COLUMNS}
        query={useQuery(trpc.instance.accounts.queryOptions({ emailIncludes, ...paging }, LIST))}
        paging={paging}
        filters={<SearchFilter name="emailIncludes" label="Search accounts" />}
        rowActions={(account) => {
          const label = account.isOperator ? 'Remove as operator' : 'Make operator';
          return (
            <ActionMenu
              icon
              label={`Actions for ${account.email}`}
              actions={[
                { label, onClick: () => toggle(account, label) },
                { label: 'Reset two-factor', onClick: () => resetTwoFactor(account) },
              ]}
            />
          );
        }}
      />
    </OperatorPage>
  );
}
