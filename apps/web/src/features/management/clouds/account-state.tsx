import { CLOUDS, servicesOf } from '@foreshore/shared/clouds';
import { groupBy } from '@foreshore/shared/collections';
import { plural } from '@foreshore/shared/text';
import { Alert, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { Badge } from '../../../ui/chips.tsx';
import { formatCount, formatDateTime } from '../../../ui/format.ts';
import { KeyValues } from '../../../ui/key-values.tsx';
import { Section } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Mono, Muted } from '../../../ui/text.tsx';
import { type CloudAccount, pollingOf, StateBadge } from './state-badge.tsx';

type Service = CloudAccount['services'][number];

const LABEL_WIDTH = 190;

function Gap({ gaps, readBy = 'region' }: { gaps: Service['gaps']; readBy?: string }): ReactNode {
  const regions = gaps.flatMap(({ region }) => region ?? []);
  const where = regions.length > 3 ? plural(regions.length, readBy) : regions.join(', ');
  const { missing, problem } = gaps[0] ?? {};
  return (
    <div>
      <Badge tone="warning" hint={missing && problem}>
        {missing ? 'Denied' : 'Failed'}
      </Badge>{' '}
      {missing ? (
        <>
          Needs <Mono>{missing}</Mono>
        </>
      ) : (
        problem
      )}
      {where && <Muted title={regions.join(', ')}> in {where}</Muted>}
    </div>
  );
}

function ServiceState({ service: { found, gaps }, readBy }: { service: Service; readBy?: string }): ReactNode {
  const alike = groupBy(gaps, ({ missing }) => missing ?? '');
  return (
    <Stack spacing={0.5}>
      {found !== null && <div>{found > 0 ? `${formatCount(found)} found` : <Muted>Nothing public</Muted>}</div>}
      {found === null && gaps.length === 0 && <Muted>Not read</Muted>}
      {Array.from(alike, ([key, group]) => (
        <Gap key={key} gaps={group} readBy={readBy} />
      ))}
    </Stack>
  );
}

function Details({ account }: { account: CloudAccount }): ReactNode {
  const { provider, name, principal, problem, triedAt, syncedAt, services } = account;
  return (
    <Stack spacing={2} useFlexGap>
      {problem && (
        <Alert severity="error">
          {problem} Its assets and issues are kept. Those that only it leads to are not scanned until it can be read.
        </Alert>
      )}
      <KeyValues
        labelWidth={LABEL_WIDTH}
        items={{
          State: <StateBadge account={account} />,
          Provider: CLOUDS[provider].name,
          Name: name,
          'Read as': <Mono>{principal}</Mono>,
          'Last sync': syncedAt ? formatDateTime(syncedAt) : <Muted>Not yet</Muted>,
          'Last attempt': problem && triedAt && formatDateTime(triedAt),
        }}
      />
      <Section title="Names and addresses by service">
        <KeyValues
          labelWidth={LABEL_WIDTH}
          items={Object.fromEntries(
            services.map((one) => [
              one.name,
              <ServiceState key={one.id} service={one} readBy={servicesOf(provider)[one.id]?.readBy} />,
            ]),
          )}
        />
      </Section>
    </Stack>
  );
}

export function AccountState({ id }: { id: string }): ReactNode {
  const query = useQuery(
    trpc.clouds.get.queryOptions({ id }, { refetchInterval: ({ state }) => pollingOf([state.data]) }),
  );
  return <Loaded query={query}>{(account) => <Details account={account} />}</Loaded>;
}
