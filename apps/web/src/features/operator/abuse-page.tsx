import type { ReactNode } from 'react';
import { OwnParams } from '../../ui/param-store.tsx';
import { OperatorPage } from '../../widgets/operator-page.tsx';
import { BlockList } from './block-list.tsx';
import { VisitLookup } from './visit-lookup.tsx';

export default function AbusePage(): ReactNode {
  return (
    <OperatorPage>
      <VisitLookup />
      <OwnParams name="blocked">
        <BlockList />
      </OwnParams>
    </OperatorPage>
  );
}
