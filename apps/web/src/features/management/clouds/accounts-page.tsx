import { CLOUDS } from '@foreshore/shared/clouds';
import { useQuery } from '@tanstack/react-query';
import { Cloud } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { useDrawer } from '../../../ui/drawer/index.ts';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Mono, RelativeTime, Unknown } from '../../../ui/text.tsx';
import { ManagementPage } from '../management-page.tsx';
import { type CloudAccount, pollingOf, StateBadge } from './state-badge.tsx';

function Unread({ account: { problem, services } }: { account: CloudAccount }): ReactNode {
  const text = problem ?? services.flatMap(({ name, gaps }) => (gaps.length > 0 ? [name] : [])).join(', ');
  return text ? <span title={text}>{text}</span> : <Unknown />;
}

const COLUMNS: Column<CloudAccount>[] = [
  { header: 'Account', cell: ({ name, value }) => <span title={value}>{name ?? <Mono>{value}</Mono>}</span> },
  { header: 'Provider', width: 180, cell: ({ provider }) => CLOUDS[provider].name },
  { header: 'State', width: 160, cell: (account) => <StateBadge account={account} /> },
  { header: 'Could not be read', cell: (account) => <Unread account={account} /> },
  { header: 'Last sync', width: 130, cell: ({ syncedAt }) => <RelativeTime value={syncedAt} /> },
];

export default function AccountsPage(): ReactNode {
  const drawer = useDrawer();
  const paging = usePaging({ orderBy: 'value', columns: COLUMNS });
  const query = useQuery(
    trpc.clouds.list.queryOptions(
      { page: paging.page, size: paging.size },
      { ...LIST, refetchInterval: ({ state }) => pollingOf(state.data?.data) },
    ),
  );
  return (
    <ManagementPage description="Each is read daily for its public names and addresses.">
      <DataTable
        label="Cloud accounts"
        columns={COLUMNS}
        query={query}
        paging={paging}
        onOpen={({ id }) => drawer.open('asset', id)}
        empty={
          <EmptyState icon={Cloud} title="No cloud account has been added.">
            An admin can add AWS, Google Cloud, Azure, DigitalOcean or Cloudflare as a root asset, to find what no name
            points to.
          </EmptyState>
        }
      />
    </ManagementPage>
  );
}
