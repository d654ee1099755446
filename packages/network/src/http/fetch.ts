import type { Socket } from 'node:net';
import { minutes } from '@foreshore/shared/time';
import { Agent, type buildConnector, fetch, Headers, Pool, ProxyAgent, type RequestInit, type Response } from 'undici';
import type { Route } from '../dial.ts';
import { verifiedTls } from '../tls.ts';
import type { Transport } from '../transport.ts';

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** `fetch` for services, with verified TLS. Every connection takes `route`, those for redirects too. */
export function createFetch(
  transport: Transport,
  route: Route,
  userAgent: string,
  /** An HTTP proxy to tunnel through. Only the connection to it then takes `route`. */
  proxy?: string,
): { fetch: Fetch; close(): Promise<void> } {
  const connect: buildConnector.connector = ({ hostname, protocol, port }, done) => {
    const host = hostname.replace(/^\[(.*)\]$/, '$1');
    const isTls = protocol === 'https:';
    route(host, Number(port || (isTls ? 443 : 80)))
      .then<Socket>((socket) => (isTls ? verifiedTls(transport, socket, host) : socket))
      .then(
        (socket) => done(null, socket),
        (error: Error) => done(error, null),
      );
  };
  const timeouts = { headersTimeout: minutes(1), bodyTimeout: minutes(1) };
  const dispatcher = proxy
    ? new ProxyAgent({
        ...timeouts,
        uri: proxy,
        clientFactory: (origin) => new Pool(origin, { ...timeouts, connect }),
        requestTls: { ca: transport.authorities },
      })
    : new Agent({ ...timeouts, connect });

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
