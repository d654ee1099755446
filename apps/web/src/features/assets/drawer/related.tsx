import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import type { Asset, Input } from '../../../api/types.ts';
import { useDrawer } from '../../../ui/drawer/index.ts';
import { Section } from '../../../ui/layout.tsx';
import { OwnParams } from '../../../ui/param-store.tsx';
import { DataTable, usePaging } from '../../../ui/table/index.ts';
import { columnsFor } from '../columns.tsx';

interface Props extends Pick<Input<'assets', 'related'>, 'relationType' | 'direction'> {
  title: string;
  asset: Asset;
  /** Chooses the columns. */
  type?: Asset['type'];
}

function RelatedTable({ title, asset, type, ...links }: Props): ReactNode {
  const drawer = useDrawer();
  const paging = usePaging({ orderBy: 'value', size: 10 });
  const query = useQuery(trpc.assets.related.queryOptions({ id: asset.id, ...links, ...paging, withMeta: true }));
  const total = query.data?.pagination.totalItems;
  if (total === 0 || query.isPending) return null;
  const columns = columnsFor(type, true).filter((column) => column && column.header !== 'Discovered');
  return (
    <Section title={title}>
      <DataTable
        label={title}
        columns={columns}
        query={query}
        paging={total && total > paging.size ? paging : undefined}
        onOpen={({ id }) => drawer.open('asset', id)}
      />
    </Section>
  );
}

/** The assets at the other end of some links, if there are any. */
export const Related = (props: Props): ReactNode => (
  <OwnParams name={props.title.toLowerCase().replaceAll(/\W/g, '')}>
    <RelatedTable {...props} />
  </OwnParams>
);
