import { quoted } from '@foreshore/shared/query/text';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import type { Asset } from '../../api/types.ts';
import { useDrawer } from '../../ui/drawer/index.ts';
import { EmptyState } from '../../ui/states.tsx';
import { DataTable, usePaging } from '../../ui/table/index.ts';
import { portColumns } from './columns.tsx';

const COLUMNS = portColumns(true);

function whyNone({ type, access, lastScannedAt }: Asset): string {
  if (type === 'domain') return 'No open port is known on its addresses. Coverage says what was checked.';
  if (access === 'web') return 'Only the sites on this address are checked, by name. Its ports are not scanned.';
  if (access !== 'full') return 'The ports of this address are not scanned.';
  return lastScannedAt ? 'No open port has been found.' : 'This address has not been scanned yet.';
}

export default function PortsTab({ asset }: { asset: Asset }): ReactNode {
  const drawer = useDrawer();
  const paging = usePaging({ orderBy: 'value', columns: COLUMNS });
  const whose = asset.type === 'domain' ? { query: `name:${quoted(asset.value)}` } : { ip: asset.value };
  const filter = { ...whose, isFalsePositive: asset.isFalsePositive };
  const query = useQuery(
    trpc.assets.list.queryOptions({ assetType: ['port'], ...filter, ...paging, withMeta: true }, LIST),
  );
  return (
    <DataTable
      label="Ports of the address"
      columns={COLUMNS}
      query={query}
      paging={paging}
      onOpen={({ id }) => drawer.open('asset', id)}
      empty={<EmptyState title={whyNone(asset)} />}
    />
  );
}
