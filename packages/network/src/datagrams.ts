import type { Socket } from 'node:dgram';

/** Sends one datagram on a connecting socket, and closes it at the first reply. Undefined means silence. */
export function exchangeDatagram(
  socket: Socket,
  message: Uint8Array,
  { timeout, signal }: { timeout: number; signal: AbortSignal },
): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    let isSettled = false;
    const settle = (conclude: () => void): void => {
      if (isSettled) return;
      isSettled = true;
      clearTimeout(timer);
      signal.removeEventListener('abort', onAbort);
      socket.close();
      conclude();
    };
    const onAbort = (): void => settle(() => reject(signal.reason));
    const timer = setTimeout(() => setImmediate(() => settle(() => resolve(undefined))), timeout);
    signal.addEventListener('abort', onAbort);
    socket
      .on('error', (error) => settle(() => reject(error)))
      .once('connect', () => socket.send(message))
      .once('message', (reply) => settle(() => resolve(reply)));
  });
}
