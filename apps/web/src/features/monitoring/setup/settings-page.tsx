import { Button, FormControlLabel, Stack, Switch } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import { Form, TextInput } from '../../../ui/form.tsx';
import { Card } from '../../../ui/layout.tsx';
import { MONO } from '../../../ui/theme/colours.ts';
import { type Monitoring, MonitoringPage } from '../monitoring-page.tsx';
import { IndicatorLists } from './indicator-lists.tsx';

const SWITCHES = [
  ['isTrafficMonitoringEnabled', 'Monitor network traffic'],
  ['isIocDbIntegrationEnabled', 'Check assets against the indicators of compromise'],
] as const;

const success = 'Monitoring settings updated';

function Switches({ monitoring, isLocked }: { monitoring: Monitoring; isLocked: boolean }): ReactNode {
  const change = useMutation(trpc.traffic.changeSettings.mutationOptions({ meta: { success } }));
  return (
    <Card title="What is monitored">
      <Stack spacing={1} sx={{ alignItems: 'start' }}>
        {SWITCHES.map(([field, label]) => (
          <FormControlLabel
            key={field}
            label={label}
            disabled={isLocked}
            control={<Switch checked={monitoring[field]} onChange={(_, isOn) => change.mutate({ [field]: isOn })} />}
          />
        ))}
      </Stack>
    </Card>
  );
}

const networksIn = (text: string): Monitoring['localNetworks'] =>
  text
    .split(/[\n,;]/)
    .map((line) =>
      line
        .trim()
        .replace(/\s*=\s*|\s+/, '=')
        .split(/=(.*)/),
    )
    .flatMap(([range, publicAddress]) => (range ? { range, publicAddress } : []));

function LocalNetworks({ monitoring, isLocked }: { monitoring: Monitoring; isLocked: boolean }): ReactNode {
  const lines = monitoring.localNetworks.map(({ range, publicAddress }) =>
    [range, publicAddress ?? []].flat().join(' = '),
  );
  const form = useForm({ values: { localNetworks: lines.join('\n') } });
  const change = useMutation(trpc.traffic.changeSettings.mutationOptions({ meta: { success, failure: false } }));
  return (
    <Card
      title="Local networks"
      description="Flows are kept when they touch an address or range in your inventory. Logs from behind NAT, and those of AWS, show private addresses instead."
    >
      <Form
        form={form}
        onSubmit={({ localNetworks }) => change.mutateAsync({ localNetworks: networksIn(localNetworks) })}
      >
        <TextInput
          multiline
          minRows={3}
          maxRows={10}
          name="localNetworks"
          label="Ranges and addresses, one on each line"
          placeholder={'10.0.0.0/16\n172.31.16.21 = 203.0.113.9'}
          hint="With = and a public address, its traffic shows on that asset. A change holds for what arrives afterwards."
          disabled={isLocked}
          sx={{ fontFamily: MONO, maxWidth: 560 }}
        />
        {!isLocked && (
          <Button type="submit" loading={change.isPending} sx={{ alignSelf: 'start' }}>
            Save
          </Button>
        )}
      </Form>
    </Card>
  );
}

export default function SettingsPage(): ReactNode {
  const can = useCan();
  const isLocked = !can('update', 'Traffic');
  return (
    <MonitoringPage description="What is monitored, and which addresses are yours.">
      {(monitoring) => (
        <>
          <Switches monitoring={monitoring} isLocked={isLocked} />
          <LocalNetworks monitoring={monitoring} isLocked={isLocked} />
          {can('view', 'Instance') && <IndicatorLists />}
        </>
      )}
    </MonitoringPage>
  );
}
