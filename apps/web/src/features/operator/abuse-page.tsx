import type { ReactNode } from 'react';
import { LocalParams } from '../../ui/view-params.tsx';
import { OperatorPage } from '../../widgets/operator-page.tsx';
import { BlockList } from './block-list.tsx';
import { VisitLookup } from './visit-lookup.tsx';

export default function AbusePage(): ReactNode {
  return (
    <OperatorPage>
      <VisitLookup />
      <LocalParams>
        <BlockList />
      </LocalParams>
    </OperatorPage>
  );
}
