import net from 'node:net';
import { codeOf } from '@foreshore/shared/errors';
import type { Endpoint } from '@foreshore/shared/values/addresses';

/**
 * Tries a TCP connection and closes it with nothing sent. It calls back once and never at once: with nothing if the
 * connection was accepted, or else with the error's code. The result gives up the attempt.
 */
export type Knock = (to: Endpoint, onEnd: (code?: string) => void) => () => void;

const knockBySocket: Knock = ({ address, port }, onEnd) => {
  const socket = net.connect({ host: address, port });
  socket.on('error', (error) => onEnd(codeOf(error) ?? 'EIO'));
  socket.on('connect', () => {
    const hasReachedItself = socket.localPort === port && socket.localAddress === socket.remoteAddress;
    socket.destroy();
    onEnd(hasReachedItself ? 'ECONNREFUSED' : undefined);
  });
  return () => void socket.destroy();
};

/** Gives how a knock ended: `accepted`, or an error's code, which is `ETIMEDOUT` when the time ran out. */
export type TimedKnock = (to: Endpoint, timeout: number) => Promise<string>;

export function timedKnock(knock = knockBySocket): TimedKnock {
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
