import type { ProviderId } from '@foreshore/shared/schemas/accounts';
import { Button, Divider, Stack } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import { api } from '../../api/client.ts';
import { useInstance } from '../../api/instance.ts';

const DESTINATION = 'foreshore.after-sign-in';

/** Where the person was going before they left for a provider. */
export function takeDestination(): string | null {
  const path = sessionStorage.getItem(DESTINATION);
  sessionStorage.removeItem(DESTINATION);
  return path && /^\/(?![/\\])/.test(path) ? path : null;
}

export function ProviderButtons(): ReactNode {
  const providers = useInstance()?.providers ?? [];
  const setupToken = useSearchParams()[0].get('setup_token') ?? undefined;
  const state = useLocation().state as { from?: string } | null;
  const start = useMutation({
    async mutationFn(provider: ProviderId) {
      const { url } = await api.singleSignOn.start.mutate({ provider, setup_token: setupToken });
      sessionStorage.setItem(DESTINATION, state?.from ?? '/');
      location.assign(url);
    },
  });
  if (providers.length === 0) return null;
  return (
    <Stack spacing={1.25} sx={{ mt: 1.75 }}>
      <Divider sx={{ color: 'text.secondary' }}>or</Divider>
      {providers.map(({ id, name }) => (
        <Button
          key={id}
          size="large"
          loading={start.isPending && start.variables === id}
          onClick={() => start.mutate(id)}
        >
          Continue with {name}
        </Button>
      ))}
    </Stack>
  );
}
