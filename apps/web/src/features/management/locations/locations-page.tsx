import { Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import { CopyField } from '../../../ui/copy.tsx';
import { Card } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Muted } from '../../../ui/text.tsx';
import { ManagementPage } from '../management-page.tsx';
import { LocationTables } from './location-table.tsx';

function AddressesToAllow(): ReactNode {
  const query = useQuery(trpc.locations.addresses.queryOptions());
  return (
    <Card
      title="Addresses to allow"
      description="Scans come from these. Let them through your firewalls and bot protection."
    >
      <Loaded query={query}>
        {(sources) => (
          <Stack spacing={1.5} useFlexGap sx={{ maxWidth: 620 }}>
            {sources.map(({ location, addresses }) => {
              const label = location?.name ?? 'The server';
              if (addresses.length > 0)
                return <CopyField key={location?.id ?? ''} label={label} value={addresses.join(', ')} />;
              return (
                <Muted key={location?.id ?? ''}>
                  {label}: not known{' '}
                  {location ? 'until an agent there has connected.' : 'until the operator sets SCAN_SOURCE_ADDRESSES.'}
                </Muted>
              );
            })}
          </Stack>
        )}
      </Loaded>
    </Card>
  );
}

export default function LocationsPage(): ReactNode {
  const can = useCan();
  return (
    <ManagementPage description="Where your root assets are scanned from. Choose a location on a root asset's page.">
      <LocationTables
        owner="locations"
        mayChange={can('update', 'Location')}
        purpose="Add a location and run an agent there to scan a private network from inside."
      />
      <AddressesToAllow />
    </ManagementPage>
  );
}
