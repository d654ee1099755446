import { seconds } from '@foreshore/shared/time';
import type { Route } from './dial.ts';
import { TimedOut } from './errors.ts';
import { type Credentials, verifiedTls } from './tls.ts';
import type { Transport } from './transport.ts';

const TIMEOUT = seconds(20);

/** A server judges a client's certificate after the client's side of the handshake is over. This lets its refusal arrive. */
const TIME_TO_REFUSE = seconds(0.5);

const REFUSED = 'the server ended the connection early. It may want a client certificate, or another one';

export type SendOneWay = (to: { host: string; port: number }, text: string, credentials: Credentials) => Promise<void>;

/** For a service that never answers. Sending succeeds when the server closes the connection after we have, and not before. */
export function oneWaySender(transport: Transport, route: Route): SendOneWay {
  return async ({ host, port }, text, credentials) => {
    const plain = await route(host, port);
    const timers: NodeJS.Timeout[] = [];
    try {
      const socket = await verifiedTls(transport, plain, host, credentials);
      await new Promise<void>((resolve, reject) => {
        let isEnding = false;
        function end(): void {
          isEnding = true;
          socket.end();
        }
        const refuse = (cause?: Error): void => reject(new Error(REFUSED, { cause }));
        socket.on('error', refuse).on('end', () => isEnding || refuse());
        socket.on('close', () => (isEnding ? resolve() : refuse()));
        socket.resume().write(text, () => timers.push(setTimeout(end, TIME_TO_REFUSE)));
        timers.push(setTimeout(() => reject(new TimedOut('the server did not finish reading in time')), TIMEOUT));
      });
    } finally {
      for (const timer of timers) clearTimeout(timer);
      plain.destroy();
    }
  };
}
