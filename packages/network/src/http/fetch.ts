import type { Socket } from 'node:net';
import { minutes } from '@foreshore/shared/time';
import { Agent, fetch, Headers, type RequestInit, type Response } from 'undici';
import type { Route } from '../dial.ts';
import { verifiedTls } from '../tls.ts';
import type { Transport } from '../transport.ts';

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** `fetch` for services, with verified TLS. Every connection takes `route`, those for redirects too. */
export function createFetch(
  transport: Transport,
  route: Route,
  userAgent: string,
): { fetch: Fetch; close(): Promise<void> } {
  const dispatcher = new Agent({
    headersTimeout: minutes(1),
    bodyTimeout: minutes(1),
    connect({ hostname, protocol, port }, done) {
      const host = hostname.replace(/^\[(.*)\]$/, '$1');
      const isTls = protocol === 'https:';
      route(host, Number(port || (isTls ? 443 : 80)))
        .then<Socket>((socket) => (isTls ? verifiedTls(transport, socket, host) : socket))
        .then(
          (socket) => done(null, socket),
          (error: Error) => done(error, null),
        );
    },
  });

  return {
    fetch(url, init) {
      const headers = new Headers(init?.headers);
      if (!headers.has('user-agent')) headers.set('user-agent', userAgent);
      // "fetch failed" says nothing; its cause does.
      return fetch(url, { ...init, headers, dispatcher }).catch((error: unknown) => {
        throw error instanceof TypeError && error.cause instanceof Error ? error.cause : error;
      });
    },
    close: () => dispatcher.destroy(),
  };
}
