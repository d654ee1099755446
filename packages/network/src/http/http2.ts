import http2, { type ClientHttp2Session } from 'node:http2';
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { TimedOut } from '../errors.ts';
import { type BodyReader, createBodyReader } from './body.ts';
import { type exchange, joinHeaders, MAX_PADDING, NoResponse } from './exchange.ts';

/** These belong to an HTTP/1 connection, and HTTP/2 forbids them. */
const HOP_HEADERS = new Set([
  'host',
  'connection',
  'keep-alive',
  'proxy-connection',
  'te',
  'transfer-encoding',
  'upgrade',
]);

const sessions = new WeakMap<Socket, ClientHttp2Session>();

/** The session gets a stand-in for the socket, since it would otherwise take the socket's handle from its pool. */
function openSession(socket: Socket, origin: string): ClientHttp2Session {
  const wire = new Duplex({
    read() {},
    write(bytes: Buffer, _, done) {
      socket.write(bytes);
      done();
    },
  });
  const session = http2.connect(origin, { createConnection: () => wire, settings: { enablePush: false } });
  // A session's error also ends its stream, which is where it is reported.
  session.on('error', () => socket.destroy());
  socket.on('data', (bytes: Buffer) => wire.push(bytes)).once('close', () => session.destroy());
  sessions.set(socket, session);
  return session;
}

/** As `exchange`, over HTTP/2. A connection carries one request at a time, as its pool expects. */
export const exchangeHttp2: typeof exchange = (socket, { url, method, headers, body }, { maxBytes, timeout }) =>
  new Promise((resolve, reject) => {
    if (socket instanceof TLSSocket && socket.alpnProtocol !== 'h2')
      throw new Error(`${url.origin} gave no HTTP reply, and does not offer HTTP/2`);
    const session = sessions.get(socket) ?? openSession(socket, url.origin);
    if (session.closed || session.destroyed) throw new NoResponse(`${url.origin} closed the connection`);

    const began = Date.now();
    const named = Object.entries(headers).map(([name, value]): [string, string] => [name.toLowerCase(), value]);
    const stream = session.request({
      ':method': method,
      ':path': url.pathname + url.search,
      ':authority': new Map(named).get('host') ?? url.host,
      ...Object.fromEntries(named.filter(([name]) => !HOP_HEADERS.has(name))),
    });
    let reader: BodyReader | undefined;
    let received = 0;

    function stopWatching(): void {
      clearTimeout(timer);
      socket.off('data', onData);
    }

    function breakOff(error: Error): void {
      stopWatching();
      if (reader) reader.end(false);
      else reject(error);
    }

    function onData({ length }: Buffer): void {
      received += length;
      if (received > 2 * maxBytes + MAX_PADDING) breakOff(new Error('The reply is too long'));
    }

    const timer = setTimeout(() => breakOff(new TimedOut(`${method} ${url.href} timed out`)), timeout);
    socket.on('data', onData);
    stream.on('response', (given) => {
      const head = { status: given[':status'] ?? 0, headers: joinHeaders(given), roundTripTime: Date.now() - began };
      const content = createBodyReader(head.headers['content-encoding'], maxBytes, ({ bytes, isTruncated }) => {
        stopWatching();
        resolve({ ...head, bytes, isTruncated, isReusable: !isTruncated && !session.closed });
      });
      reader = content;
      stream.on('data', (bytes: Buffer) => content.write(bytes));
      // A stream also ends when it is reset, or when its connection is lost.
      stream.on('end', () => content.end(!session.destroyed && !stream.rstCode));
    });
    // The stream closes after an error, and that is handled.
    stream.on('error', () => {});
    stream.on('close', () => breakOff(new NoResponse(`${url.origin} gave no reply over HTTP/2`)));
    if (!stream.writableEnded) stream.end(body);
  });
