import type { Socket } from 'node:net';
import { seconds } from '@foreshore/shared/time';
import { type Endpoint, formatEndpoint } from '@foreshore/shared/values/addresses';
import { Forbidden, TimedOut } from './errors.ts';
import { type AddressRules, refusalOf } from './guard.ts';
import type { Transport } from './transport.ts';

export const CONNECT_TIMEOUT = seconds(5);

/** Opens a connection to a host, or says why it may not. */
export type Route = (host: string, port: number) => Promise<Socket>;

/** Resolves when the socket emits `event`. A socket that fails, closes or takes too long is destroyed. */
export function untilReady<S extends Socket>(socket: S, event: string, timeout: number, what: string): Promise<S> {
  return new Promise((resolve, reject) => {
    const fail = (error: Error): void => {
      clearTimeout(timer);
      socket.off('close', onClose).destroy();
      reject(error);
    };
    const onClose = (): void => fail(new Error(`${what} was cut off`));
    // After a busy spell, timers fire before sockets are polled. The extra turn lets an answer that has arrived win.
    let expiry: NodeJS.Immediate | undefined;
    const timer = setTimeout(() => (expiry = setImmediate(() => fail(new TimedOut(`${what} timed out`)))), timeout);
    // The error listener stays, so that a later reset never becomes an uncaught exception.
    socket.on('error', fail).once('close', onClose);
    socket.once(event, () => {
      clearTimeout(timer);
      clearImmediate(expiry);
      resolve(socket.off('close', onClose));
    });
  });
}

export const dial = (transport: Transport, to: Endpoint, timeout = CONNECT_TIMEOUT): Promise<Socket> =>
  untilReady(transport.connect(to), 'connect', timeout, `Connecting to ${formatEndpoint(to)}`);

export async function dialFirst(addresses: string[], open: (address: string) => Promise<Socket>): Promise<Socket> {
  let failure: unknown;
  for (const address of addresses.slice(0, 4)) {
    try {
      return await open(address);
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}

/** Looks a host up once and keeps the addresses that the guard allows. Those, and no later answer, are dialled. */
export async function allowedAddresses(
  host: string,
  lookup: (host: string) => Promise<string[]>,
  rules: AddressRules,
): Promise<string[]> {
  const addresses = /^[\d.]+$|:/.test(host) ? [host] : await lookup(host);
  if (addresses.length === 0) throw new Error(`${host} has no address`);
  const allowed = addresses.filter((address) => !refusalOf(address, rules));
  if (allowed.length === 0) throw new Forbidden(refusalOf(addresses[0] ?? host, rules));
  return allowed;
}
