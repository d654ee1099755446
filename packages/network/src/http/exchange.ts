import http, { type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { kilobytes } from '@foreshore/shared/bytes';
import { TimedOut } from '../errors.ts';
import { type Body, type BodyReader, createBodyReader } from './body.ts';
import { MAX_HEAD, tidyingHead } from './tidy-head.ts';

/** Room for headers, chunk sizes and poor compression. The pieces of a body keep all that came with them in memory. */
export const MAX_PADDING = kilobytes(256);

export interface Message {
  url: URL;
  method: string;
  /** A later one replaces an earlier one of the same name, in any case. */
  headers: Record<string, string>;
  body?: Uint8Array;
}

export interface RawResponse extends Body {
  status: number;
  /** Names in lower case. Repeated headers are joined by a comma, and `set-cookie` by a line break. */
  headers: Record<string, string>;
  /** Milliseconds until the headers arrived. */
  roundTripTime: number;
  isReusable: boolean;
}

/** The connection ended before a byte of the response had come. */
export class NoResponse extends Error {}

/** The server showed that it does not take HTTP/1, and may take HTTP/2. */
export class NotHttp1 extends Error {}

/** An HTTP/2 server begins with a short SETTINGS or GOAWAY frame on stream 0, whatever it was sent. */
export const startsHttp2 = (bytes: Buffer): boolean => /^0000..0[47]0{10}/.test(bytes.toString('hex', 0, 9));

/** Takes names in lower case, and leaves out HTTP/2's pseudo-headers. */
export function joinHeaders(given: NodeJS.Dict<string | string[]>): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const name of Object.keys(given)) {
    const value = given[name] ?? '';
    if (name.startsWith(':')) continue;
    headers[name] = Array.isArray(value) ? value.join(name === 'set-cookie' ? '\n' : ', ') : String(value);
  }
  return headers;
}

/**
 * Sends an HTTP/1 request on a connection and reads the response. Once the head has come, a failure or the time limit
 * only cuts the body off. Node's lenient parser reads the responses of many devices that undici refuses.
 */
export function exchange(
  socket: Socket,
  { url, method, headers, body }: Message,
  { maxBytes, timeout }: { maxBytes: number; timeout: number },
): Promise<RawResponse> {
  return new Promise((resolve, reject) => {
    const began = Date.now();
    let reader: BodyReader | undefined;
    let received = 0;
    let isReusable = false;
    // Node's client gets a stand-in for the socket, which stays with its pool whatever happens to this request.
    const wire = new Duplex({
      read() {},
      write(bytes: Buffer, _, done) {
        socket.write(bytes);
        done();
      },
    });
    const receive = tidyingHead((bytes) => wire.push(bytes));
    const request = http.request({
      method,
      path: url.pathname + url.search,
      headers: { Connection: 'keep-alive', ...headers },
      createConnection: () => wire,
      insecureHTTPParser: true,
      maxHeaderSize: MAX_HEAD,
    });

    function stopWatching(): void {
      clearTimeout(timer);
      socket.off('data', onData).off('close', onClose);
    }

    function breakOff(error: Error): void {
      stopWatching();
      if (reader) reader.end(false);
      else reject(error);
    }

    function onData(bytes: Buffer): void {
      if (received === 0 && startsHttp2(bytes)) return breakOff(new NotHttp1(`${url.origin} answered in HTTP/2`));
      received += bytes.length;
      receive(bytes);
      if (received > 2 * maxBytes + MAX_PADDING) breakOff(new Error('The reply is too long'));
    }

    /** An orderly end is how a body with no stated length ends. */
    function onClose(): void {
      if (socket.readableEnded) wire.push(null);
      else wire.destroy(socket.errored ?? undefined);
    }

    function readBody(response: IncomingMessage): BodyReader {
      // Node's `headers` drops the repeats of some, such as `server`.
      const given = joinHeaders(response.headersDistinct);
      const roundTripTime = Date.now() - began;
      return (reader = createBodyReader(given['content-encoding'], maxBytes, ({ bytes, isTruncated }) => {
        stopWatching();
        resolve({ status: response.statusCode ?? 0, headers: given, roundTripTime, bytes, isTruncated, isReusable });
      }));
    }

    const timer = setTimeout(() => breakOff(new TimedOut(`${method} ${url.href} timed out`)), timeout);
    socket.on('data', onData).on('close', onClose);
    request.on('upgrade', (response) => readBody(response).end(true));
    request.on('response', (response) => {
      const content = readBody(response);
      response.on('data', (bytes: Buffer) => content.write(bytes));
      response.on('close', () => {
        isReusable = response.complete && wire.writable && response.statusCode !== 101;
        content.end(response.complete);
      });
    });
    request.on('error', ({ message }) => {
      if (!reader) breakOff(new (received > 0 ? Error : NoResponse)(`${url.origin} gave no HTTP reply (${message})`));
    });
    request.end(body);
  });
}
