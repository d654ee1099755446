import type { AppRouter } from '@foreshore/api';
import { minutes, seconds } from '@foreshore/shared/time';
import { keepPreviousData, MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { createTRPCClient, httpLink } from '@trpc/client';
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query';
import { toast } from '../ui/toast.ts';
import { isBulkResult, toastBulkResult } from './bulk-toast.ts';
import { errorCode, errorText, ForeignRefusal } from './errors.ts';
import { requestHeaders } from './tenant.ts';

declare module '@tanstack/react-query' {
  interface Register {
    mutationMeta: {
      /** The toast on success. After a bulk action, the reply decides whether it shows. */
      success?: string;
      /** The title of the toast on failure, or false when the screen shows the error itself. */
      failure?: string | false;
    };
  }
}

/** A refusal may mean that the login has ended, or that the user's role or membership has. */
function noticeLostSession(error: unknown): void {
  const code = errorCode(error);
  if (code === 'UNAUTHORIZED' || code === 'FORBIDDEN') void queryClient.invalidateQueries(trpc.auth.me.queryFilter());
}

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: seconds(5), retry: (failures, error) => failures < 2 && !errorCode(error) },
  },
  queryCache: new QueryCache({ onError: noticeLostSession }),
  mutationCache: new MutationCache({
    // One change can move numbers on any screen, so everything on show is read again.
    onSuccess(reply, _input, _context, { meta }) {
      if (meta?.success && isBulkResult(reply)) toastBulkResult(reply, meta.success);
      else if (meta?.success) toast.success(meta.success);
      void queryClient.invalidateQueries();
    },
    onError(error, _input, _context, { meta }) {
      noticeLostSession(error);
      if (meta?.failure) toast.error(meta.failure, errorText(error));
      else if (meta?.failure !== false) toast.error(errorText(error));
    },
  }),
});

async function fetchJson(...request: Parameters<typeof fetch>): Promise<Response> {
  const reply = await fetch(...request);
  if (!reply.ok && !reply.headers.get('Content-Type')?.includes('json')) throw new ForeignRefusal(reply.status);
  return reply;
}

/** Options for a call that is for another tenant than the page's. */
export const forTenant = (tenantId?: string): { context: { tenantId?: string } } => ({ context: { tenantId } });

function headersOf({ op: { context } }: { op: { context: Record<string, unknown> } }): Record<string, string> {
  return { ...requestHeaders(), ...(typeof context.tenantId === 'string' && { 'X-Tenant': context.tenantId }) };
}

/** For a call outside a query or a mutation. */
export const api = createTRPCClient<AppRouter>({
  links: [httpLink({ url: '/trpc', headers: headersOf, fetch: fetchJson })],
});

export const trpc = createTRPCOptionsProxy<AppRouter>({ client: api, queryClient });

/** Query options for a table: it polls, and keeps its rows while the next ones load. */
export const LIST = { placeholderData: keepPreviousData, refetchInterval: minutes(2) };

/** Query options for numbers that are links. They keep nothing while they load, or an old number would have a new link. */
export const STATISTICS = { refetchInterval: minutes(5) };
