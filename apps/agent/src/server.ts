import { createNetwork, requireSafeServer, type Transport } from '@foreshore/network';
import { SetupError } from '@foreshore/shared/errors';
import { AGENT_PATH } from '@foreshore/shared/scanning/agent';

/** The server has ended the session, and given its work out again. */
export class SessionEnded extends Error {}

export interface ServerAccess {
  url: string;
  token: string;
  /** An HTTP proxy to reach it through. */
  proxy?: string;
  version: string;
}

export interface Server {
  /** Throws a `SetupError` when trying again cannot help. */
  call<Reply>(route: string, body: object, limits: { timeout: number; signal?: AbortSignal }): Promise<Reply>;
  close(): Promise<void>;
}

interface Envelope<Reply> {
  data?: Reply;
  error?: { code?: string; message?: string };
}

export function connectToServer(transport: Transport, access: ServerAccess): Server {
  const { url, token, proxy, version } = access;
  const network = createNetwork(transport, {
    allowedNetworks: [],
    integrationNetworks: [],
    userAgent: `Foreshore/${version} (agent)`,
    dataProxy: proxy,
  });

  async function post<Reply>(route: string, body: object, signal: AbortSignal): Promise<Reply> {
    if (route === 'hello') await requireSafeServer(transport, url, proxy);
    const response = await network.fetchData(`${url.replace(/\/+$/, '')}${AGENT_PATH}/${route}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      redirect: 'manual',
      signal,
    });
    const text = await response.text();
    // A proxy's own error page says nothing about the token.
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    const { data, error } = (isJson ? JSON.parse(text) : {}) as Envelope<Reply>;
    if (response.ok && data !== undefined) return data;
    if (error?.code === 'UNAUTHORIZED' || error?.code === 'FORBIDDEN') throw new SetupError(error.message);
    if (error?.code === 'CONFLICT') throw new SessionEnded(error.message);
    throw new Error(
      error?.message ?? `It answered with status ${response.status}, and not as Foreshore does. Check FORESHORE_URL`,
    );
  }

  return {
    async call(route, body, { timeout, signal }) {
      const request = new AbortController();
      const timer = setTimeout(() => request.abort(new Error('It did not answer in time')), timeout);
      const abort = (): void => request.abort(signal?.reason);
      signal?.throwIfAborted();
      signal?.addEventListener('abort', abort);
      try {
        return await post(route, body, request.signal);
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      }
    },
    close: () => network.close(),
  };
}
