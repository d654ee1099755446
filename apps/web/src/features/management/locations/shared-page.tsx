import type { ReactNode } from 'react';
import { useCan } from '../../../api/session.ts';
import { OperatorPage } from '../../../widgets/operator-page.tsx';
import { LocationTables } from './location-table.tsx';

export default function SharedLocationsPage(): ReactNode {
  const can = useCan();
  return (
    <OperatorPage>
      <LocationTables
        owner="sharedLocations"
        mayChange={can('update', 'Instance')}
        purpose="Add a location and run an agent there, so that any tenant can be scanned from a known address or another region."
      />
    </OperatorPage>
  );
}
