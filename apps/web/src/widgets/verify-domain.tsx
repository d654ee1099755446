import { Alert, AlertTitle, Button, Stack, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../api/client.ts';
import { saveFile } from '../api/download.ts';
import { useCan } from '../api/session.ts';
import type { Asset } from '../api/types.ts';
import { CopyField } from '../ui/copy.tsx';
import { Row } from '../ui/layout.tsx';
import { Mono } from '../ui/text.tsx';

const FAILURES: Record<string, string> = {
  failed: 'The proof was not found',
  error: 'The proof could not be looked for',
};

/** The two ways to prove that a domain is the user's. The caller polls the root while its verification runs. */
export function VerifyDomain({ root }: { root: Asset }): ReactNode {
  const [method, setMethod] = useState<'dns' | 'file'>('dns');
  const verify = useMutation(trpc.roots.verify.mutationOptions());
  const mayVerify = useCan()('update', 'RootAsset');
  const { rootVerification: proof, rootVerificationStatus: status } = root;
  if (!proof || !status) return null;
  if (status === 'verified' && !proof.graceEndsAt)
    return <Alert severity="success">Ownership of {root.value} is verified.</Alert>;
  const isRunning = status === 'running' || verify.isPending;

  return (
    <Stack spacing={1.5} useFlexGap>
      <ToggleButtonGroup
        aria-label="Method"
        value={method}
        onChange={(_, chosen: typeof method | null) => setMethod(chosen ?? method)}
      >
        <ToggleButton value="dns">DNS record</ToggleButton>
        <ToggleButton value="file">File upload</ToggleButton>
      </ToggleButtonGroup>
      {method === 'dns' ? (
        <>
          <Typography color="textSecondary">
            Add a TXT record named <Mono>@</Mono> to the DNS of <Mono>{root.value}</Mono>. It usually appears within 5
            minutes, but can take up to 48 hours.
          </Typography>
          <CopyField label="TXT record value" value={proof.dnsRecord} />
        </>
      ) : (
        <>
          <Typography color="textSecondary">
            Serve this text at this address, with no redirect to another name.
          </Typography>
          <CopyField label="File address" value={`https://${root.value}/${proof.file.name}`} />
          <CopyField label="File content" value={proof.file.content} />
        </>
      )}
      {!isRunning && FAILURES[status] && (
        <Alert severity="error">
          <AlertTitle>{FAILURES[status]}</AlertTitle>
          {proof.problem}
        </Alert>
      )}
      <Row>
        {mayVerify && (
          <Button variant="contained" loading={isRunning} onClick={() => verify.mutate({ id: root.id, method })}>
            {status === 'pending' ? 'Verify' : 'Verify again'}
          </Button>
        )}
        {method === 'file' && (
          <Button onClick={() => saveFile(new Blob([proof.file.content]), proof.file.name)}>Download the file</Button>
        )}
        {isRunning && <Typography color="textSecondary">Looking for the proof...</Typography>}
      </Row>
    </Stack>
  );
}
