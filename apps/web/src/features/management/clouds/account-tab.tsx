import { type CloudProvider, CLOUDS, providerOf } from '@foreshore/shared/clouds';
import { Button, Stack } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import type { Asset } from '../../../api/types.ts';
import { Row, Section } from '../../../ui/layout.tsx';
import { Modal } from '../../../ui/modal.tsx';
import { AccountState } from './account-state.tsx';
import { CredentialsForm } from './credentials-form.tsx';
import { Guide } from './guides.tsx';

interface Props {
  asset: Asset;
  provider: CloudProvider;
  onClose: () => void;
}

const ReplaceModal = ({ asset, provider, onClose }: Props): ReactNode => (
  <Modal title={`Replace the credentials of ${asset.value}`} onClose={onClose}>
    <Stack spacing={3} useFlexGap sx={{ pb: 1 }}>
      <CredentialsForm
        provider={provider}
        id={asset.id}
        onSaved={onClose}
        leave={<Button onClick={onClose}>Cancel</Button>}
      />
      <Section title="How to get them">
        <Guide provider={provider} />
      </Section>
    </Stack>
  </Modal>
);

export default function AccountTab({ asset }: { asset: Asset }): ReactNode {
  const can = useCan();
  const [isReplacing, setReplacing] = useState(false);
  const sync = useMutation(trpc.scans.start.mutationOptions({ meta: { success: 'Scanning started successfully' } }));
  const provider = providerOf(asset.value);
  if (!provider) return null;
  return (
    <>
      {!asset.locked && (
        <Row>
          {can('add', 'Scan') && (
            <Button size="small" loading={sync.isPending} onClick={() => sync.mutate({ rootAssetId: asset.id })}>
              Sync and scan
            </Button>
          )}
          {can('update', CLOUDS[provider].subject) && (
            <Button size="small" onClick={() => setReplacing(true)}>
              Replace credentials
            </Button>
          )}
        </Row>
      )}
      <AccountState id={asset.id} />
      {isReplacing && <ReplaceModal asset={asset} provider={provider} onClose={() => setReplacing(false)} />}
    </>
  );
}
