import { Alert, AlertTitle, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { useMatch, useNavigate, useSearchParams } from 'react-router';
import { trpc } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Modal } from '../../ui/modal.tsx';

function Exchange({ code, state }: { code: string | null; state: string }): ReactNode {
  const navigate = useNavigate();
  const leave = (): void => void navigate('/integrations', { replace: true });
  const { mutate, error } = useMutation(
    trpc.chat.addSlack.mutationOptions({ meta: { success: 'Slack is connected', failure: false }, onSuccess: leave }),
  );
  // A code works once, and an effect may run twice.
  const isSent = useRef(false);
  useEffect(() => {
    if (code && !isSent.current) mutate({ oauth2Code: code, state });
    isSent.current = true;
  }, [code, state, mutate]);

  return (
    <Modal title="Connect Slack" width="xs" onClose={leave}>
      {error || !code ? (
        <Alert severity="error">
          <AlertTitle>Slack integration failed</AlertTitle>
          {error ? errorText(error) : 'No channel was chosen.'}
        </Alert>
      ) : (
        <Typography>Verifying...</Typography>
      )}
    </Modal>
  );
}

/** Finishes the sign-in when Slack sends the user back. */
export function SlackCallback(): ReactNode {
  const [search] = useSearchParams();
  return (
    useMatch('/integrations/slack/oauth/callback') && (
      <Exchange code={search.get('code')} state={search.get('state') ?? ''} />
    )
  );
}
