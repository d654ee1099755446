import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { Page } from '../../ui/page.tsx';
import { TechnologyTable } from './technology-table.tsx';

export default function TechnologiesPage(): ReactNode {
  const count = useQuery(trpc.technologies.list.queryOptions({ size: 1 })).data?.pagination.totalItems;
  return (
    <Page title="Technologies" tabs={[{ label: 'Detected', to: '/technologies/detected', count }]}>
      <TechnologyTable />
    </Page>
  );
}
