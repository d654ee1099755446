import { LOCATION_STATES, locationName, type LocationToken } from '@foreshore/shared/schemas/locations';
import { seconds } from '@foreshore/shared/time';
import { zodResolver } from '@hookform/resolvers/zod';
import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { MapPin, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import type { Output } from '../../../api/types.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { Badge } from '../../../ui/chips.tsx';
import { confirm } from '../../../ui/confirm.tsx';
import { FormModal } from '../../../ui/form-modal.tsx';
import { TextInput } from '../../../ui/form.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Card } from '../../../ui/layout.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable } from '../../../ui/table/index.ts';
import { Mono, RelativeTime, Unknown } from '../../../ui/text.tsx';
import { TokenModal } from './token-modal.tsx';

type Location = Output<'locations', 'list'>[number];
type Agent = Location['agents'][number] & { location: string };

/** A tenant's own locations, or the installation's. Both have the same calls. */
type Owner = 'locations' | 'sharedLocations';

const TONES = { online: 'accent', away: 'bad', refused: 'bad', new: 'neutral', revoked: 'warning' } as const;

const addressesOf = ({ addresses }: { addresses: string[] }): ReactNode =>
  addresses.length > 0 ? <Mono title={addresses.join('\n')}>{addresses.join(', ')}</Mono> : <Unknown />;

const COLUMNS: Column<Location>[] = [
  { header: 'Location', cell: ({ name }) => <span title={name}>{name}</span> },
  { header: 'State', width: 130, cell: ({ state }) => <Badge tone={TONES[state]}>{LOCATION_STATES[state]}</Badge> },
  { header: 'Looks from', width: 170, cell: ({ isInside }) => (isInside ? 'Inside your network' : 'The internet') },
  { header: 'Outgoing addresses', cell: addressesOf },
  { header: 'Root assets', width: 100, align: 'right', cell: ({ rootsCount }) => formatCount(rootsCount) },
  { header: 'Last contact', width: 140, cell: ({ lastContactAt }) => <RelativeTime value={lastContactAt} /> },
];

function AgentState({ agent: { isOnline, problem } }: { agent: Agent }): ReactNode {
  if (isOnline) return <Badge tone="accent">Online</Badge>;
  return problem ? (
    <Badge tone="bad" hint={problem}>
      Wrong version
    </Badge>
  ) : (
    <Badge>Away</Badge>
  );
}

const AGENT_COLUMNS: Column<Agent>[] = [
  { header: 'Host', cell: ({ host }) => <Mono title={host}>{host}</Mono> },
  { header: 'State', width: 130, cell: (agent) => <AgentState agent={agent} /> },
  { header: 'Location', width: 170, cell: ({ location }) => location },
  { header: 'Outgoing addresses', cell: addressesOf },
  { header: 'Version', width: 100, cell: ({ version }) => version },
  { header: 'Last contact', width: 140, cell: ({ lastContactAt }) => <RelativeTime value={lastContactAt} /> },
];

interface NameProps {
  title: string;
  action: string;
  name?: string;
  onSubmit: (values: { name: string }) => Promise<unknown>;
  onClose: () => void;
}

function NameModal({ name = '', ...modal }: NameProps): ReactNode {
  const form = useForm({ resolver: zodResolver(locationName), defaultValues: { name } });
  return (
    <FormModal form={form} {...modal}>
      <TextInput name="name" label="Name" placeholder="Head office" />
    </FormModal>
  );
}

interface ActionsProps {
  owner: Owner;
  location: Location;
  onToken: (given: LocationToken) => void;
}

function Actions({ owner, location: { id, name, state }, onToken }: ActionsProps): ReactNode {
  const calls = trpc[owner];
  const [isRenaming, setRenaming] = useState(false);
  const rename = useMutation(calls.rename.mutationOptions({ meta: { success: 'Location renamed', failure: false } }));
  const replace = useMutation(calls.replaceToken.mutationOptions({ onSuccess: onToken }));
  const revoke = useMutation(calls.revokeToken.mutationOptions({ meta: { success: 'Token revoked' } }));
  const remove = useMutation(calls.remove.mutationOptions({ meta: { success: 'Location removed' } }));
  const ask = (action: string, body: string): Promise<boolean> =>
    confirm({ title: `${action} of ${name}?`, body, action, isDangerous: true });

  const actions = [
    { label: 'Rename', onClick: () => setRenaming(true) },
    {
      label: 'Get a new token and command',
      onClick: async () =>
        (state === 'revoked' ||
          (await ask('Replace the token', 'Its agents stop until they are given the new one.'))) &&
        replace.mutate({ id }),
    },
    state !== 'revoked' && {
      label: 'Revoke the token',
      isDangerous: true,
      onClick: async () =>
        (await ask('Revoke the token', 'Its agents stop within seconds, and its scans wait.')) && revoke.mutate({ id }),
    },
    {
      label: 'Remove',
      isDangerous: true,
      onClick: async () =>
        (await confirm({ title: `Remove ${name}?`, body: 'Its agents stop.', action: 'Remove', isDangerous: true })) &&
        remove.mutate({ id }),
    },
  ];
  return (
    <>
      <ActionMenu icon label={`Actions for ${name}`} actions={actions} />
      {isRenaming && (
        <NameModal
          title={`Rename ${name}`}
          action="Rename"
          name={name}
          onSubmit={(values) => rename.mutateAsync({ id, ...values })}
          onClose={() => setRenaming(false)}
        />
      )}
    </>
  );
}

/** The locations and their agents. `purpose` says what a first one is good for. */
export function LocationTables({
  owner,
  mayChange,
  purpose,
}: {
  owner: Owner;
  mayChange: boolean;
  purpose: string;
}): ReactNode {
  const [isAdding, setAdding] = useState(false);
  const [token, setToken] = useState<LocationToken>();
  const query = useQuery(trpc[owner].list.queryOptions(undefined, { refetchInterval: seconds(3) }));
  const add = useMutation(
    trpc[owner].add.mutationOptions({ meta: { failure: false }, onSuccess: (given) => setToken(given) }),
  );
  const agents = (query.data ?? []).flatMap(({ name, agents: own }) =>
    own.map((agent) => ({ ...agent, location: name })),
  );
  const isOwn = ({ isInside }: Location): boolean => isInside === (owner === 'locations');
  const addButton = (
    <Button size="small" startIcon={<Plus />} onClick={() => setAdding(true)}>
      Add location
    </Button>
  );
  return (
    <>
      <Card isFlush title="Locations" actions={mayChange && addButton}>
        <DataTable
          isBare
          label="Locations"
          columns={COLUMNS}
          query={query}
          rowActions={(location) =>
            mayChange && isOwn(location) && <Actions owner={owner} location={location} onToken={setToken} />
          }
          empty={
            <EmptyState icon={MapPin} title="Everything is scanned from the server">
              {purpose}
            </EmptyState>
          }
        />
      </Card>
      {agents.length > 0 && (
        <Card isFlush title="Agents">
          <DataTable isBare label="Agents" columns={AGENT_COLUMNS} rows={agents} />
        </Card>
      )}
      {isAdding && (
        <NameModal
          title="Add a location"
          action="Add"
          onSubmit={(values) => add.mutateAsync(values)}
          onClose={() => setAdding(false)}
        />
      )}
      {token && <TokenModal given={token} onClose={() => setToken(undefined)} />}
    </>
  );
}
