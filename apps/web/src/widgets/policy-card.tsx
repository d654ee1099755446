import type { Lock } from '@foreshore/shared/locks';
import type { PolicyLayers } from '@foreshore/shared/schemas/policy';
import { Button, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ComponentType, type ReactNode, useState } from 'react';
import { trpc } from '../api/client.ts';
import { useCan } from '../api/session.ts';
import type { Input } from '../api/types.ts';
import { Card, Row } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { LockNotice, useLock } from './locks.tsx';

export interface PolicyFormProps {
  policy: PolicyLayers;
  isLocked: boolean;
  save: (change: Input<'policy', 'update'>) => Promise<unknown>;
  /** Goes last in the form. */
  submit: ReactNode;
}

const meta = { success: 'Settings saved', failure: false as const };

/** A number from a field that is left empty to inherit. */
export const numberOrNull = (text: string): number | null => (text.trim() === '' ? null : Number(text));

interface Props {
  title: string;
  description: string;
  lock: Lock;
  form: ComponentType<PolicyFormProps>;
}

/** Part of the tenant's policy. An operator can switch it to the defaults that every tenant inherits. */
export function PolicyCard({ title, description, lock, form: PolicyForm }: Props): ReactNode {
  const can = useCan();
  const [isDefaults, setDefaults] = useState(false);
  const own = useQuery(trpc.policy.get.queryOptions());
  const defaults = useQuery(trpc.policy.getDefaults.queryOptions(undefined, { enabled: isDefaults }));
  const updateOwn = useMutation(trpc.policy.update.mutationOptions({ meta }));
  const updateDefaults = useMutation(trpc.policy.updateDefaults.mutationOptions({ meta }));
  const update = isDefaults ? updateDefaults : updateOwn;
  const isProviders = useLock(lock);
  const isLocked = !isDefaults && (isProviders || !can('update', 'GlobalScanConfig'));

  const layers = (
    <ToggleButtonGroup
      exclusive
      size="small"
      aria-label="Whose settings"
      value={isDefaults}
      onChange={(_, value: boolean | null) => setDefaults(value ?? isDefaults)}
    >
      <ToggleButton value={false}>This tenant</ToggleButton>
      <ToggleButton value>Provider defaults</ToggleButton>
    </ToggleButtonGroup>
  );
  const submit = isLocked ? (
    <LockNotice lock={lock} />
  ) : (
    <Row>
      <Button type="submit" variant="contained" loading={update.isPending}>
        {isDefaults ? 'Save for every tenant that inherits' : 'Save'}
      </Button>
    </Row>
  );

  return (
    <Card title={title} description={description} actions={can('update', 'Instance') && layers} sx={{ maxWidth: 860 }}>
      <Loaded query={isDefaults ? defaults : own}>
        {(policy) => <PolicyForm key={`${isDefaults}`} {...{ policy, isLocked, submit }} save={update.mutateAsync} />}
      </Loaded>
    </Card>
  );
}
