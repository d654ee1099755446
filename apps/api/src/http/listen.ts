import type { AddressInfo } from 'node:net';
import { codeOf, messageOf, SetupError } from '@foreshore/shared/errors';
import type { FastifyInstance } from 'fastify';

export interface Listener {
  port: number;
  stop(): Promise<void>;
}

/** `prefix` is that of the settings HOST and PORT, for the error. */
export async function listen(
  server: FastifyInstance,
  { host, port }: { host: string; port: number },
  prefix = '',
): Promise<Listener> {
  await server.listen({ host, port }).catch((error: unknown) => {
    throw new SetupError(
      codeOf(error) === 'EADDRINUSE'
        ? `Port ${port} is taken. Stop what is using it, or set ${prefix}PORT.`
        : `Cannot listen on ${host} port ${port}: ${messageOf(error)}. Check ${prefix}HOST and ${prefix}PORT.`,
    );
  });
  return { port: (server.server.address() as AddressInfo).port, stop: () => server.close() };
}
