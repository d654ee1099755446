import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { megabytes } from '@foreshore/shared/bytes';
import ipaddr from 'ipaddr.js';
import { converse } from './conversation.ts';
import type { Route } from './dial.ts';

const LOOPBACK = '127.0.0.1';
const MAX_CONNECTIONS = 100;
const MAX_BYTES = megabytes(32);

const SOCKS = 5;
const CONNECT = 1;
const BY_NAME = 3;
const ADDRESS_LENGTHS: Record<number, number> = { 1: 4, 4: 16 };
const NO_LOGIN = Buffer.from([SOCKS, 0]);
const replyOf = (status: number): Buffer => Buffer.from([SOCKS, status, 0, 1, 0, 0, 0, 0, 0, 0]);
const [GRANTED, NOT_ALLOWED] = [replyOf(0), replyOf(2)];

export interface BrowserProxy {
  url: string;
  close(): void;
}

function destinationOf(request: Buffer): { host: string; port: number } | undefined {
  const [version, command, , type = 0, nameLength = 0] = request;
  const start = type === BY_NAME ? 5 : 4;
  const length = type === BY_NAME ? nameLength : ADDRESS_LENGTHS[type];
  if (version !== SOCKS || command !== CONNECT || !length || request.length < start + length + 2) return undefined;
  const host = request.subarray(start, start + length);
  return {
    host: type === BY_NAME ? host.toString('latin1').toLowerCase() : ipaddr.fromByteArray([...host]).toString(),
    port: request.readUInt16BE(start + length),
  };
}

/**
 * A SOCKS5 proxy (RFC 1928) on loopback. A browser that uses it resolves no name and opens no connection by itself,
 * for redirects and WebSockets alike: each goes where `route` takes it, or nowhere.
 */
export async function openBrowserProxy(route: Route): Promise<BrowserProxy> {
  const sockets = new Set<Socket>();
  let connections = 0;
  let received = 0;

  function close(): void {
    server.close();
    for (const socket of sockets) socket.destroy();
  }

  async function relay(browser: Socket): Promise<void> {
    const talk = converse(browser);
    await talk.read({ until: (bytes) => bytes.length >= 2 + (bytes[1] ?? 0), maxBytes: 257 });
    talk.write(NO_LOGIN);
    const destination = destinationOf(
      await talk.read({ until: (bytes) => Boolean(destinationOf(bytes)), maxBytes: 262 }),
    );
    if (!destination || ++connections > MAX_CONNECTIONS) throw new Error('Not allowed');

    const remote = await route(destination.host, destination.port);
    if (browser.destroyed) return void remote.destroy();
    remote.on('error', () => browser.destroy());
    remote.on('data', ({ length }: Buffer) => (received += length) > MAX_BYTES && close());
    browser.once('close', () => remote.destroy()).write(GRANTED);
    browser.pipe(remote).pipe(browser);
  }

  const server = createServer((browser) => {
    sockets.add(browser.on('error', () => {}).once('close', () => sockets.delete(browser)));
    relay(browser).catch(() => browser.end(NOT_ALLOWED));
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  return { url: `socks5://${LOOPBACK}:${(server.address() as AddressInfo).port}`, close };
}
