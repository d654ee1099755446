import { Button, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { download } from '../../api/download.ts';
import { useSession } from '../../api/session.ts';
import { switchTenant } from '../../api/tenant.ts';
import { FormModal } from '../../ui/form-modal.tsx';
import { TextInput } from '../../ui/form.tsx';
import { fileTimestamp, formatCount } from '../../ui/format.ts';
import { KeyValues } from '../../ui/key-values.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Quota } from '../../widgets/quota.tsx';

function DeleteModal({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const remove = useMutation(
    trpc.tenant.remove.mutationOptions({ meta: { failure: false }, onSuccess: () => switchTenant(undefined) }),
  );
  const form = useForm({ defaultValues: { name: '' } });
  return (
    <FormModal
      isDangerous
      title={`Delete ${name}?`}
      action="Delete for good"
      form={form}
      onSubmit={(values) => remove.mutateAsync(values)}
      onClose={onClose}
    >
      <Typography color="textSecondary">
        Its assets, issues, history and settings are deleted, and cannot be brought back. Its people keep their logins.
      </Typography>
      <TextInput name="name" label="Type its name to confirm" autoComplete="off" />
    </FormModal>
  );
}

export default function TenantDataCard(): ReactNode {
  const [isDeleting, setDeleting] = useState(false);
  const isLocked = Boolean(useSession().tenant?.locks.length);
  const actions = (
    <>
      <Button onClick={() => download('/tenant/export', `foreshore_${fileTimestamp()}.jsonl`)}>Export all data</Button>
      {!isLocked && (
        <Button color="error" onClick={() => setDeleting(true)}>
          Delete tenant
        </Button>
      )}
    </>
  );
  return (
    <Card title="Usage and data" actions={actions}>
      <Loaded query={useQuery(trpc.tenant.get.queryOptions())}>
        {({ name, usage, maxRoots, maxNames }) => (
          <>
            <KeyValues
              items={{
                'Root assets': <Quota used={usage.roots} limit={maxRoots} />,
                Names: <Quota used={usage.names} limit={maxNames} />,
                Addresses: formatCount(usage.addresses),
                Members: formatCount(usage.members),
              }}
            />
            {isDeleting && <DeleteModal name={name} onClose={() => setDeleting(false)} />}
          </>
        )}
      </Loaded>
    </Card>
  );
}
