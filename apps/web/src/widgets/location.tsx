import type { LocationRef } from '@foreshore/shared/schemas/locations';
import { useQuery } from '@tanstack/react-query';
import { MapPin } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '../api/client.ts';
import { Badge } from '../ui/chips.tsx';
import { SelectInput } from '../ui/form.tsx';

/** The value of `LocationInput` for no location. */
export const SERVER = 'server';

export function LocationBadge({ location }: { location: LocationRef | null | undefined }): ReactNode {
  if (!location) return null;
  const { name, isInside } = location;
  return (
    <Badge icon={MapPin} hint={isInside ? `Seen from inside ${name}` : `Scanned from ${name}`}>
      {name}
    </Badge>
  );
}

/** Chooses where a root is scanned from, in the field `locationId`. With no locations there is nothing to choose. */
export function LocationInput({ hint }: { hint?: string }): ReactNode {
  const locations = useQuery(trpc.locations.list.queryOptions()).data ?? [];
  if (locations.length === 0) return null;
  const options = Object.fromEntries(
    locations.map(({ id, name, isInside }) => [id, isInside ? `${name} (inside your network)` : name]),
  );
  return (
    <SelectInput name="locationId" label="Scan from" hint={hint} options={{ [SERVER]: 'The server', ...options }} />
  );
}
