import { kilobytes } from '@foreshore/shared/bytes';
import { codeOf } from '@foreshore/shared/errors';
import { seconds } from '@foreshore/shared/time';
import { Forbidden } from '../errors.ts';
import { decodeText } from './body.ts';
import type { Loan } from './connections.ts';
import { exchange, type Message, NoResponse, NotHttp1, type RawResponse } from './exchange.ts';
import { exchangeHttp2 } from './http2.ts';
import { exchangeTogether } from './pipeline.ts';

export interface HttpRequest {
  /** POST is for questions that have no other form, such as OCSP. A scanned host gets one only with `isDocumentedRead`. */
  method?: 'GET' | 'HEAD' | 'OPTIONS' | 'POST';
  /** The product's maker documents this POST as an anonymous read. Only built-in probes set it. */
  isDocumentedRead?: boolean;
  headers?: Record<string, string>;
  body?: Uint8Array;
  maxBytes?: number;
  /** From sending the request. A body that is still arriving by then is cut off. */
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

/**
 * Sends GET requests to one origin together, pipelined on one connection. Undefined when that did not work, for any
 * cause but the guard's refusal.
 */
export type PipelinedClient = (requests: { url: string; maxBytes?: number }[]) => Promise<HttpResponse[] | undefined>;

/** As TLS names them. */
export type HttpVersion = 'http/1.1' | 'h2';

interface ClientOptions {
  borrow: (url: URL, version: HttpVersion) => Promise<Loan>;
  userAgent: string;
  /** `count` requests to the same origin go together. */
  beforeRequest?: (url: URL, request: HttpRequest, count: number) => Promise<void>;
  onResponse?: (response: HttpResponse) => void;
}

export const hostOf = (url: URL): string => url.hostname.replace(/^\[(.*)\]$/, '$1');
export const portOf = (url: URL): number => Number(url.port || (url.protocol === 'https:' ? 443 : 80));

const VERSION_NOT_SUPPORTED = 505;
const MAX_BYTES = kilobytes(512);
const TIMEOUT = seconds(10);

/** Some servers that want HTTP/2 finish the TLS handshake all the same, and then hang up. */
const mayWantHttp2 = (error: unknown, { protocol }: URL): boolean =>
  error instanceof NotHttp1 ||
  codeOf(error) === 'ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL' ||
  (error instanceof NoResponse && protocol === 'https:');

/** Most replies in a pipeline are the same error page as the one `before`, whose text is then shared. */
function responseOf(
  { url, method, headers: requestHeaders }: Message,
  sentAt: string,
  reply: RawResponse,
  before?: HttpResponse,
): HttpResponse {
  const { status, headers, bytes, isTruncated, roundTripTime } = reply;
  const isRepeat = before?.bytes.equals(bytes) && before.headers['content-type'] === headers['content-type'];
  const body = before && isRepeat ? before.body : decodeText(bytes, headers['content-type']);
  const response: Omit<HttpResponse, 'bytes'> = {
    url: url.href,
    method,
    requestHeaders,
    sentAt,
    headers,
    roundTripTime,
    status,
    body,
    isTruncated,
  };
  return Object.defineProperty(response, 'bytes', { value: bytes }) as HttpResponse;
}

/** It speaks HTTP/1.1, which every odd device knows, until a site turns out to take only HTTP/2. */
export function createHttpClient({ borrow, userAgent, beforeRequest, onResponse }: ClientOptions): {
  http: HttpClient;
  pipelined: PipelinedClient;
} {
  const onlyHttp2 = new Set<string>();

  const messageOf = (url: URL, { method = 'GET', headers, body }: HttpRequest = {}): Message => ({
    url,
    method,
    headers: { Host: url.host, 'User-Agent': userAgent, Accept: '*/*', 'Accept-Encoding': 'gzip', ...headers },
    body,
  });

  async function admit(url: URL, request: HttpRequest, count: number): Promise<void> {
    if (url.protocol !== 'http:' && url.protocol !== 'https:') throw new Forbidden(`${url.protocol} is not HTTP`);
    await beforeRequest?.(url, request, count);
  }

  async function send(url: URL, request: HttpRequest, version: HttpVersion): Promise<HttpResponse> {
    const { maxBytes = MAX_BYTES, timeout = TIMEOUT } = request;
    const message = messageOf(url, request);
    const { socket, isReused, giveBack } = await borrow(url, version);
    const sentAt = new Date().toISOString();

    let reply: RawResponse;
    try {
      reply = await (version === 'h2' ? exchangeHttp2 : exchange)(socket, message, { maxBytes, timeout });
    } catch (error) {
      giveBack(false);
      // A server may close an idle connection just as it is reused.
      if (isReused && error instanceof NoResponse) return sendAgain(url, request, version);
      throw error;
    }
    giveBack(reply.isReusable);
    return responseOf(message, sentAt, reply);
  }

  /** The server may have read the first try, so the second counts against its pace too. */
  async function sendAgain(url: URL, request: HttpRequest, version: HttpVersion): Promise<HttpResponse> {
    await admit(url, request, 1);
    return send(url, request, version);
  }

  async function sendInEither(url: URL, request: HttpRequest): Promise<HttpResponse> {
    if (onlyHttp2.has(url.origin)) return send(url, request, 'h2');
    const overHttp2 = async (): Promise<HttpResponse> => {
      const response = await sendAgain(url, request, 'h2');
      onlyHttp2.add(url.origin);
      return response;
    };
    return send(url, request, 'http/1.1').then(
      (response) => (response.status === VERSION_NOT_SUPPORTED ? overHttp2().catch(() => response) : response),
      (error: Error) => (mayWantHttp2(error, url) ? overHttp2() : Promise.reject(error)),
    );
  }

  return {
    async http(target, request = {}) {
      const url = new URL(target);
      await admit(url, request, 1);
      const response = await sendInEither(url, request);
      onResponse?.(response);
      return response;
    },

    async pipelined(requests) {
      const asked = requests.map(({ url, maxBytes = MAX_BYTES }) => ({ url: new URL(url), maxBytes }));
      const first = asked[0]?.url;
      const origin = first?.origin ?? '';
      if (!first || onlyHttp2.has(origin) || asked.some(({ url }) => url.origin !== origin)) return undefined;
      await admit(first, {}, asked.length);
      const { method, headers } = messageOf(first);
      const loan = await borrow(first, 'http/1.1').catch(() => undefined);
      const sentAt = new Date().toISOString();
      const replies = loan && (await exchangeTogether(loan.socket, asked, { headers, timeout: TIMEOUT }));
      loan?.giveBack(replies !== undefined);
      if (!replies) return undefined;

      const responses: HttpResponse[] = [];
      for (const [index, { url }] of asked.entries())
        responses.push(responseOf({ url, method, headers }, sentAt, replies[index] as RawResponse, responses.at(-1)));
      for (const response of responses) onResponse?.(response);
      return responses;
    },
  };
}
