import { useMutation, useQuery } from '@tanstack/react-query';
import { Archive } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { download } from '../../../api/download.ts';
import { useCan } from '../../../api/session.ts';
import type { Output } from '../../../api/types.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { confirm } from '../../../ui/confirm.tsx';
import { formatDate } from '../../../ui/format.ts';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Muted, RelativeTime, Unknown } from '../../../ui/text.tsx';
import { PortfolioPage } from '../portfolio-page.tsx';

type Archived = Output<'customers', 'archived'>['data'][number];

const COLUMNS: Column<Archived>[] = [
  { header: 'Archived customer', cell: ({ name }) => name },
  { header: 'External id', width: 140, cell: ({ externalId }) => externalId ?? <Unknown /> },
  { header: 'Archived', width: 130, cell: ({ archivedAt }) => <RelativeTime value={archivedAt} /> },
  {
    header: 'Export fetched',
    width: 130,
    cell: ({ exportedAt }) => (exportedAt ? <RelativeTime value={exportedAt} /> : <Muted>Not yet</Muted>),
  },
  { header: 'Deleted on', width: 130, cell: ({ purgeAt }) => purgeAt && formatDate(purgeAt) },
];

export default function ArchivedPage(): ReactNode {
  const paging = usePaging();
  const mayRestore = useCan()('update', 'Customer');
  const restore = useMutation(trpc.customers.restore.mutationOptions({ meta: { success: 'Customer restored' } }));

  async function bringBack({ id, name }: Archived): Promise<void> {
    const body =
      'Its logins, keys and mail work again, and so do its scans unless its contract has ended. The link to its export stops working.';
    if (await confirm({ title: `Restore ${name}?`, body, action: 'Restore' })) restore.mutate({ id });
  }

  return (
    <PortfolioPage>
      <DataTable
        label="Archived customers"
        columns={COLUMNS}
        query={useQuery(trpc.customers.archived.queryOptions(paging, LIST))}
        paging={paging}
        rowActions={(customer) => (
          <ActionMenu
            icon
            label={`Actions for ${customer.name}`}
            actions={[
              mayRestore && { label: 'Restore', onClick: () => bringBack(customer) },
              {
                label: 'Download the export',
                onClick: () => download(`/portfolio/archived/${customer.id}/export`, `${customer.name}.jsonl`),
              },
            ]}
          />
        )}
        empty={
          <EmptyState icon={Archive} title="No archived customers">
            Archive one from its menu under Customers. It waits here until its data is deleted.
          </EmptyState>
        }
      />
    </PortfolioPage>
  );
}
