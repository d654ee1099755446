import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import { getSystemErrorName } from 'node:util';
import { seconds } from '@foreshore/shared/time';
import type { Endpoint } from '@foreshore/shared/values/addresses';
import ipaddr from 'ipaddr.js';
import type { TimedKnock } from './knock.ts';
import { AF_INET, AF_INET6, type Libc, NON_BLOCKING_STREAM, POLLOUT, SO_ERROR, SOL_SOCKET } from './libc.ts';
import { MOST_SOCKETS } from './socket-budget.ts';

const POLL_EVERY = seconds(0.01);
const NO_SOCKET = -1;

/**
 * The sockets of one thread's knocks, as `poll` takes them: a descriptor, and then the events asked for and those seen.
 * Node does not know of them, so the memory is shared with the thread that closes them if this one dies.
 */
export type KnockTable = Int32Array;

export const createKnockTable = (): KnockTable =>
  new Int32Array(new SharedArrayBuffer(2 * MOST_SOCKETS * Int32Array.BYTES_PER_ELEMENT)).fill(NO_SOCKET);

/** For the table of a thread that has ended. */
export function closeKnocks(table: KnockTable): void {
  for (const [index, descriptor] of table.entries())
    if (index % 2 === 0 && descriptor !== NO_SOCKET) closeSync(descriptor);
  table.fill(NO_SOCKET);
}

/** A `sockaddr_in` or a `sockaddr_in6`, with no port yet. */
function socketAddressOf(address: string): Buffer {
  const bytes = ipaddr.parse(address).toByteArray();
  const isIpv4 = bytes.length === 4;
  const struct = Buffer.alloc(isIpv4 ? 16 : 28);
  struct.writeUInt16LE(isIpv4 ? AF_INET : AF_INET6);
  struct.set(bytes, isIpv4 ? 4 : 8);
  return struct;
}

interface Waiting {
  to: Endpoint;
  deadline: number;
  resolve: (code: string) => void;
}

/** Knocks with plain `connect` and `poll`, for a fraction of what Node spends on a socket. */
export function polledKnock(libc: Libc, table: KnockTable): TimedKnock {
  const waiting = new Map<number, Waiting>();
  const structs = new Map<string, Buffer>();
  const freed: number[] = [];
  const [value, length] = [new Int32Array(1), new Int32Array(1)];
  let isPollDue = false;
  let timer: NodeJS.Timeout | undefined;

  function structOf({ address, port }: Endpoint): Buffer {
    const struct = structs.get(address) ?? socketAddressOf(address);
    if (structs.size >= MOST_SOCKETS) structs.clear();
    structs.set(address, struct);
    struct.writeUInt16BE(port, 2);
    return struct;
  }

  /** On one of this machine's own addresses, a socket that is given the very port that it dials answers itself. */
  function hasReachedItself(descriptor: number, to: Endpoint): boolean {
    const dialled = structOf(to);
    const own = Buffer.alloc(dialled.length);
    return libc.getsockname(descriptor, own, length.fill(own.length)) === 0 && own.equals(dialled);
  }

  function outcomeOf(descriptor: number, to: Endpoint): string {
    const isRead = libc.getsockopt(descriptor, SOL_SOCKET, SO_ERROR, value, length.fill(value.byteLength)) === 0;
    const errno = isRead ? value[0] : libc.errno();
    if (errno) return getSystemErrorName(-errno);
    return hasReachedItself(descriptor, to) ? 'ECONNREFUSED' : 'accepted';
  }

  function poll(): void {
    isPollDue = false;
    clearTimeout(timer);
    // The time is read first, so that an answer that has arrived wins however long this thread was held up.
    const now = performance.now();
    const isPolled = libc.poll(table, waiting.size + freed.length, 0) >= 0;
    const failure = isPolled || libc.errno() === constants.errno.EINTR ? undefined : getSystemErrorName(-libc.errno());
    for (const [place, { to, deadline, resolve }] of waiting) {
      const descriptor = table[2 * place] ?? NO_SOCKET;
      const hasEnded = isPolled && table[2 * place + 1] !== POLLOUT;
      const isOverdue = isPolled && now >= deadline;
      if (!hasEnded && !isOverdue && !failure) continue;
      resolve(hasEnded ? outcomeOf(descriptor, to) : (failure ?? 'ETIMEDOUT'));
      table[2 * place] = NO_SOCKET;
      libc.close(descriptor);
      waiting.delete(place);
      freed.push(place);
    }
    if (waiting.size > 0) timer = setTimeout(poll, POLL_EVERY);
    else freed.length = 0;
  }

  return (to, timeout) =>
    new Promise((resolve) => {
      if (waiting.size === MOST_SOCKETS) return resolve('EMFILE');
      const struct = structOf(to);
      const descriptor = libc.socket(struct.readUInt16LE(), NON_BLOCKING_STREAM, 0);
      const errno = descriptor < 0 || libc.connect(descriptor, struct, struct.length) < 0 ? libc.errno() : 0;
      if (errno !== 0 && errno !== constants.errno.EINPROGRESS) {
        if (descriptor >= 0) libc.close(descriptor);
        return resolve(getSystemErrorName(-errno));
      }

      const place = freed.pop() ?? waiting.size;
      table[2 * place] = descriptor;
      table[2 * place + 1] = POLLOUT;
      waiting.set(place, { to, deadline: performance.now() + timeout, resolve });
      if (!isPollDue) setImmediate(poll);
      isPollDue = true;
    });
}
