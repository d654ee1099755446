import type { LocationToken } from '@foreshore/shared/schemas/locations';
import { Alert, Button, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { CopyField } from '../../../ui/copy.tsx';
import { Modal } from '../../../ui/modal.tsx';

const IS_LOOPBACK = /^https?:\/\/(localhost|127\.|\[::1\])/;

export function TokenModal({ given, onClose }: { given: LocationToken; onClose: () => void }): ReactNode {
  // With no PUBLIC_URL the server knows only its loopback address, and the browser may know better.
  const url = IS_LOOPBACK.test(given.url) ? window.location.origin : given.url;
  const variables = [`FORESHORE_URL=${url}`, `FORESHORE_AGENT_TOKEN=${given.token}`];
  return (
    <Modal
      title={`Start an agent at ${given.name}`}
      width="md"
      onClose={onClose}
      actions={
        <Button variant="contained" onClick={onClose}>
          Done
        </Button>
      }
    >
      <Stack spacing={1.5} useFlexGap>
        <Typography color="textSecondary">
          Run one of these on a machine there. It needs only to reach this server, and opens no port. The token is not
          shown again.
        </Typography>
        {IS_LOOPBACK.test(url) && (
          <Alert severity="warning">
            Only this machine can reach {url}. For an agent elsewhere, put the server's public address in its place.
          </Alert>
        )}
        <CopyField label="Command" value={[...variables, 'foreshore agent'].join(' \\\n')} />
        <CopyField
          label="Command for Docker, in a copy of Foreshore's source"
          value={[...variables, 'docker compose --file docker-compose.agent.yml up --detach --build'].join(' \\\n')}
        />
      </Stack>
    </Modal>
  );
}
