import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import { SlotParts } from '../../app/slots.tsx';
import { Page } from '../../ui/page.tsx';

export default function IntegrationsPage(): ReactNode {
  return (
    <Page title="Integrations">
      <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(min(460px, 100%), 1fr))', gap: 1.5 }}>
        <SlotParts slot="integrationCards" />
      </Box>
    </Page>
  );
}
