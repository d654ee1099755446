import type { ReactNode } from 'react';
import { ChangeTable } from './change-table.tsx';
import { ScansPage } from './scans-page.tsx';

export default function ChangesPage(): ReactNode {
  return (
    <ScansPage>
      <ChangeTable />
    </ScansPage>
  );
}
