import http from 'node:http';
import type { Socket } from 'node:net';
import { kilobytes } from '@foreshore/shared/bytes';
import { seconds } from '@foreshore/shared/time';
import type { Route } from '../dial.ts';
import { Forbidden, TimedOut } from '../errors.ts';
import type { Secure } from '../tls.ts';
import { decodeText, readBody } from './body.ts';

export interface HttpRequest {
  /** POST is for questions that have no other form, such as OCSP. A scanned host is only ever sent the others. */
  method?: 'GET' | 'HEAD' | 'OPTIONS' | 'POST';
  headers?: Record<string, string>;
  body?: Uint8Array;
  maxBytes?: number;
  /** For the whole exchange. A body that is still arriving by then is cut off. */
  timeout?: number;
}

export interface HttpResponse {
  url: string;
  method: string;
  requestHeaders: Record<string, string>;
  sentAt: string;
  /** Milliseconds until the headers arrived. */
  roundTripTime: number;
  status: number;
  /** Names in lower case. Repeated headers are joined by a comma, and `set-cookie` by a line break. */
  headers: Record<string, string>;
  body: string;
  /** The same body, undecoded. It is not enumerable, so it stays out of stored observations. */
  readonly bytes: Buffer;
  isTruncated: boolean;
}

/** Sends one request. It never follows a redirect: a caller that does so comes through the guard again. */
export type HttpClient = (url: string | URL, request?: HttpRequest) => Promise<HttpResponse>;

interface ClientOptions {
  route: Route;
  secure: Secure;
  userAgent: string;
  beforeRequest?: (url: URL, method: string) => Promise<void>;
  onResponse?: (response: HttpResponse) => void;
}

export const hostOf = (url: URL): string => url.hostname.replace(/^\[(.*)\]$/, '$1');
export const portOf = (url: URL): number => Number(url.port || (url.protocol === 'https:' ? 443 : 80));

function headersOf({ rawHeaders }: http.IncomingMessage): Record<string, string> {
  const headers = new Map<string, string>();
  for (let index = 0; index < rawHeaders.length; index += 2) {
    const name = rawHeaders[index]?.toLowerCase() ?? '';
    const value = rawHeaders[index + 1] ?? '';
    const earlier = headers.get(name);
    headers.set(name, earlier === undefined ? value : earlier + (name === 'set-cookie' ? '\n' : ', ') + value);
  }
  return Object.fromEntries(headers);
}

export function createHttpClient({ route, secure, userAgent, beforeRequest, onResponse }: ClientOptions): HttpClient {
  const agents = new Map<string, http.Agent>();

  async function open(url: URL): Promise<Socket> {
    const socket = await route(hostOf(url), portOf(url));
    if (url.protocol === 'http:') return socket;
    return secure(socket, { host: hostOf(url), ALPNProtocols: ['http/1.1'], ignoresTrust: true });
  }

  function agentFor(url: URL): http.Agent {
    const agent =
      agents.get(url.origin) ??
      Object.assign(new http.Agent({ keepAlive: true }), {
        createConnection(_: unknown, done: (error: unknown, socket?: Socket) => void): void {
          open(url).then((socket) => done(null, socket), done);
        },
      });
    agents.set(url.origin, agent);
    return agent;
  }

  function exchange(url: URL, request: HttpRequest): Promise<HttpResponse> {
    const { method = 'GET', maxBytes = kilobytes(512), timeout = seconds(10) } = request;
    const requestHeaders = {
      Host: url.host,
      'User-Agent': userAgent,
      Accept: '*/*',
      'Accept-Encoding': 'gzip',
      ...request.headers,
    };
    const sentAt = new Date();

    return new Promise((resolve, reject) => {
      const outgoing = http.request({
        agent: agentFor(url),
        method,
        path: url.pathname + url.search,
        headers: requestHeaders,
        insecureHTTPParser: true,
        maxHeaderSize: kilobytes(64),
      });
      const timer = setTimeout(() => outgoing.destroy(new TimedOut(`${method} ${url.href} timed out`)), timeout);
      let isAnswered = false;

      outgoing.on('close', () => {
        clearTimeout(timer);
        if (!isAnswered) reject(new Error(`${url.origin} gave no HTTP reply`));
      });
      outgoing.on('error', (error) => {
        if (isAnswered) return;
        isAnswered = true;
        // A server may close an idle connection just as it is reused.
        if (outgoing.reusedSocket && !(error instanceof TimedOut)) resolve(exchange(url, request));
        else reject(error);
      });
      outgoing.on('response', (incoming) => {
        isAnswered = true;
        const headers = headersOf(incoming);
        const roundTripTime = Date.now() - sentAt.getTime();
        readBody(incoming, maxBytes).then(({ bytes, isTruncated }) => {
          const response: Omit<HttpResponse, 'bytes'> = {
            url: url.href,
            method,
            requestHeaders,
            sentAt: sentAt.toISOString(),
            headers,
            roundTripTime,
            status: incoming.statusCode ?? 0,
            body: decodeText(bytes, headers['content-type']),
            // A body with no stated length seems to end well when the time limit closes its connection.
            isTruncated: isTruncated || Date.now() - sentAt.getTime() >= timeout,
          };
          resolve(Object.defineProperty(response, 'bytes', { value: bytes }) as HttpResponse);
        }, reject);
      });
      outgoing.end(request.body);
    });
  }

  return async (target, request = {}) => {
    const url = new URL(target);
    if (url.protocol !== 'http:' && url.protocol !== 'https:') throw new Forbidden(`${url.protocol} is not HTTP`);
    await beforeRequest?.(url, request.method ?? 'GET');
    const response = await exchange(url, request);
    onResponse?.(response);
    return response;
  };
}
