import type { ReactNode } from 'react';
import { useViewParams } from '../../ui/view-params.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { Coverage } from './coverage.tsx';
import { ScansPage } from './scans-page.tsx';

export default function CoveragePage(): ReactNode {
  return (
    <ScansPage>
      <Coverage scope={{ rootAssetID: useViewParams().list('rootAssetID') }}>
        <RootFilter />
      </Coverage>
    </ScansPage>
  );
}
