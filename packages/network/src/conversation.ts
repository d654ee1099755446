import type { Socket } from 'node:net';
import { kilobytes } from '@foreshore/shared/bytes';
import { seconds } from '@foreshore/shared/time';

export interface ReadOptions {
  /** Whether enough has arrived. By default, anything is enough. */
  until?: (received: Buffer) => boolean;
  /** For the whole read, however the bytes trickle in. */
  timeout?: number;
  maxBytes?: number;
}

/** Turn-taking over a connection, bounded in bytes and time. */
export interface Conversation {
  readonly socket: Socket;
  /** Whether the peer has hung up. */
  readonly isEnded: boolean;
  write(data: string | Uint8Array): void;
  /** What arrived before `until` held, a limit was reached or the peer hung up. Empty when it said nothing. */
  read(options?: ReadOptions): Promise<Buffer>;
  close(): void;
}

export function converse(socket: Socket, mayWrite: () => void = () => {}): Conversation {
  const isEnded = (): boolean => socket.readableEnded || socket.destroyed;

  function read({
    until = () => true,
    timeout = seconds(5),
    maxBytes = kilobytes(64),
  }: ReadOptions = {}): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      let received = Buffer.alloc(0);
      const finish = (): void => {
        clearTimeout(timer);
        socket.pause().off('data', onData).off('end', finish).off('close', finish);
        resolve(received.subarray(0, maxBytes));
      };
      const onData = (chunk: Buffer): void => {
        received = Buffer.concat([received, chunk]);
        try {
          if (received.length >= maxBytes || until(received)) finish();
        } catch (error) {
          reject(error);
          finish();
        }
      };
      const timer = setTimeout(() => setImmediate(finish), timeout);
      if (isEnded()) finish();
      else socket.on('data', onData).once('end', finish).once('close', finish).resume();
    });
  }

  return {
    socket,
    get isEnded() {
      return isEnded();
    },
    write(data) {
      mayWrite();
      socket.write(data);
    },
    read,
    close: () => void socket.destroy(),
  };
}
