import { Stack } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import { Card } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { StyleForm } from './style-form.tsx';

const meta = { success: 'Style saved', failure: false } as const;

function TenantStyle(): ReactNode {
  const style = useQuery(trpc.style.get.queryOptions());
  const save = useMutation(trpc.style.update.mutationOptions({ meta }));
  return (
    <Card
      title="This tenant"
      description="Shown in the console and in mail. What you leave empty comes from the provider's default."
    >
      <Loaded query={style}>{(current) => <StyleForm current={current} onSave={save.mutateAsync} />}</Loaded>
    </Card>
  );
}

function DefaultStyle(): ReactNode {
  const style = useQuery(trpc.style.getDefault.queryOptions());
  const save = useMutation(trpc.style.updateDefault.mutationOptions({ meta }));
  return (
    <Card title="Provider's default" description="For the login page, and for every tenant with no style of its own.">
      <Loaded query={style}>{(current) => <StyleForm current={current} onSave={save.mutateAsync} />}</Loaded>
    </Card>
  );
}

export default function BrandingTab(): ReactNode {
  const can = useCan();
  return (
    <Stack spacing={1.5} sx={{ maxWidth: 860 }}>
      {can('update', 'StyleConfig') && <TenantStyle />}
      {can('update', 'Instance') && <DefaultStyle />}
    </Stack>
  );
}
