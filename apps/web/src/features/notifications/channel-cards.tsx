import { CHANNELS, type NotifyConfig, type NotifySettings } from '@foreshore/shared/schemas/notifications';
import { RATINGS } from '@foreshore/shared/severity';
import { Box, MenuItem, OutlinedInput, Select, Switch } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { capitalised, splitList } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { SettingRow } from '../../ui/setting-row.tsx';
import { OriginBadge, useSharing } from '../../widgets/sharing.tsx';

const meta = { success: 'Notification settings updated', failure: 'Failed to update notification settings' };

const TOPICS = [
  {
    field: 'vulns',
    label: 'Issues',
    hint: 'New, returning and overdue issues, expiring certificates, and any that joins KEV.',
  },
  { field: 'assets', label: 'New assets and ports', hint: "What appears after a root's first scan." },
  {
    field: 'threats',
    label: 'Threats',
    hint: 'Malicious traffic, assets that a threat feed lists, and lookalike domains.',
  },
  {
    field: 'health',
    label: 'Scanner health',
    hint: 'A missing proof of ownership, falling coverage, and scans or feeds that keep failing.',
  },
  { field: 'scanner', label: 'Scan progress', hint: "The start and the end of a root's first scan." },
] as const;

function ChannelCard({ config, isConnected }: { config: NotifyConfig; isConnected: boolean }): ReactNode {
  const { channel } = config;
  const name = CHANNELS[channel];
  const change = useMutation(trpc.notifications.change.mutationOptions({ meta }));
  const reset = useMutation(trpc.notifications.reset.mutationOptions({ meta }));
  const sharing = useSharing();
  const save = (settings: Partial<NotifySettings>): void => change.mutate({ channel, ...settings });
  const isOn = isConnected && config.enabled;
  const toggle = (field: 'enabled' | (typeof TOPICS)[number]['field'], label: string, disabled: boolean): ReactNode => (
    <Switch
      checked={isConnected && config[field]}
      disabled={disabled}
      slotProps={{ input: { 'aria-label': `${name}: ${label}` } }}
      onChange={(_, checked) => save({ [field]: checked })}
    />
  );

  const actions = (
    <>
      <OriginBadge origin={config} />
      <ActionMenu
        icon
        label={`More for ${name}`}
        actions={[
          sharing(config),
          config.id !== null && { label: 'Go back to the defaults', onClick: () => reset.mutate({ channel }) },
        ]}
      />
      {toggle('enabled', 'Enabled', !isConnected)}
    </>
  );
  if (!isConnected) {
    return (
      <Card
        isFlush
        title={`${name} notifications`}
        description="Connect it under Integrations first."
        actions={actions}
        sx={{ bgcolor: 'transparent' }}
      >
        {null}
      </Card>
    );
  }
  return (
    <Card title={`${name} notifications`} description="A burst of changes arrives as one digest." actions={actions}>
      {TOPICS.filter(({ field }) => field !== 'scanner' || channel === 'email').map(({ field, label, hint }) => (
        <SettingRow key={field} label={label} hint={hint}>
          {toggle(field, label, !isOn)}
        </SettingRow>
      ))}
      <SettingRow label="Minimum severity" hint="For new, returning and overdue issues.">
        <Select
          value={config.minVulnRating}
          disabled={!isOn}
          inputProps={{ 'aria-label': `${name}: Minimum severity` }}
          onChange={({ target }) => save({ minVulnRating: target.value })}
        >
          {RATINGS.toReversed().map((rating) => (
            <MenuItem key={rating} value={rating}>
              {capitalised(rating)}
            </MenuItem>
          ))}
        </Select>
      </SettingRow>
      {channel === 'email' && (
        <SettingRow label="Recipients" hint="Separated by commas. With none, the account's owners.">
          <Box sx={{ width: 240 }}>
            <OutlinedInput
              fullWidth
              key={config.recipients.join()}
              size="small"
              disabled={!isOn}
              defaultValue={config.recipients.join(', ')}
              inputProps={{ 'aria-label': 'Recipients' }}
              onBlur={({ target }) =>
                target.value !== config.recipients.join(', ') && save({ recipients: splitList(target.value) })
              }
            />
          </Box>
        </SettingRow>
      )}
    </Card>
  );
}

export default function ChannelCards(): ReactNode {
  const configs = useQuery(trpc.notifications.list.queryOptions({})).data?.data ?? [];
  const connections = {
    email: true,
    slack: useQuery(trpc.chat.slack.queryOptions()).data,
    teams: useQuery(trpc.chat.teams.queryOptions()).data,
  };
  return configs.map((config) => (
    <ChannelCard key={config.channel} config={config} isConnected={Boolean(connections[config.channel])} />
  ));
}
