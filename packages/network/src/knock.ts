import net from 'node:net';
import { getSystemErrorName } from 'node:util';
import { codeOf } from '@foreshore/shared/errors';
import type { Endpoint } from '@foreshore/shared/values/addresses';

/**
 * Tries a TCP connection and closes it with nothing sent. It calls back once and never at once: with nothing if the
 * connection was accepted, or else with the error's code. The result gives up the attempt.
 */
export type Knock = (to: Endpoint, onEnd: (code?: string) => void) => () => void;

export const knockBySocket: Knock = ({ address, port }, onEnd) => {
  const socket = net.connect({ host: address, port });
  socket.on('error', (error) => onEnd(codeOf(error) ?? 'EIO'));
  socket.on('connect', () => {
    socket.destroy();
    onEnd();
  });
  return () => void socket.destroy();
};

interface ConnectRequest {
  oncomplete(status: number): void;
}

type Connect = (request: ConnectRequest, address: string, port: number) => number;

interface TcpBinding {
  constants: { SOCKET: number };
  TCP: new (kind: number) => { connect: Connect; connect6: Connect; close(): void };
  TCPConnectWrap: new () => ConnectRequest;
}

/**
 * A `net.Socket` is a whole stream, and its refusal an Error with a stack, which together cost twice what the kernel
 * does for a knock. The handle beneath it has neither. Node does not promise to keep it, so it may be absent.
 */
export function knockByHandle(): Knock | undefined {
  let binding: Partial<TcpBinding>;
  try {
    binding = (process as unknown as { binding(name: string): Partial<TcpBinding> }).binding('tcp_wrap');
  } catch {
    return undefined;
  }
  const { TCP, TCPConnectWrap, constants } = binding;
  if (!TCP || !TCPConnectWrap || !constants) return undefined;

  return ({ address, port }, onEnd) => {
    const handle = new TCP(constants.SOCKET);
    const request = new TCPConnectWrap();
    let isOver = false;
    function giveUp(): void {
      if (!isOver) handle.close();
      isOver = true;
    }
    request.oncomplete = (status) => {
      if (isOver) return;
      giveUp();
      onEnd(status === 0 ? undefined : getSystemErrorName(status));
    };
    const status = handle[address.includes(':') ? 'connect6' : 'connect'](request, address, port);
    if (status !== 0) setImmediate(() => request.oncomplete(status));
    return giveUp;
  };
}

/** Gives how a knock ended: `accepted`, or an error's code, which is `ETIMEDOUT` when the time ran out. */
export type TimedKnock = (to: Endpoint, timeout: number) => Promise<string>;

export function timedKnock(knock = knockByHandle() ?? knockBySocket): TimedKnock {
  return (to, timeout) =>
    new Promise((resolve) => {
      let expiry: NodeJS.Immediate | undefined;
      const giveUp = knock(to, (code = 'accepted') => {
        clearTimeout(timer);
        clearImmediate(expiry);
        resolve(code);
      });
      // After a busy spell, timers fire before sockets are polled. The extra turn lets an answer that has arrived win.
      const timer = setTimeout(() => {
        expiry = setImmediate(() => {
          giveUp();
          resolve('ETIMEDOUT');
        });
      }, Math.ceil(timeout));
    });
}
