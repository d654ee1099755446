import { Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { useSession } from '../../api/session.ts';
import { SlotParts } from '../../app/slots.tsx';
import { capitalised } from '../../ui/format.ts';
import { KeyValues } from '../../ui/key-values.tsx';
import { Card } from '../../ui/layout.tsx';

export default function GeneralTab(): ReactNode {
  const { email, tenant } = useSession();
  return (
    <Stack spacing={1.5} sx={{ maxWidth: 760 }}>
      <Card title="Profile">
        <KeyValues items={{ 'Account email': email, Tenant: tenant?.name, Role: tenant && capitalised(tenant.role) }} />
      </Card>
      <SlotParts slot="accountSections" />
    </Stack>
  );
}
