import { ResolverDown } from './dns/resolver.ts';
import { isExhaustion } from './errors.ts';
import type { Shared } from './scan-network.ts';

const isOutage = (error: unknown): boolean => error instanceof ResolverDown || isExhaustion(error);

/**
 * The same network, which also tells when something failed for a cause on this machine's side. A probe may take such a
 * failure for a fact about the host, and go on.
 */
export function watchingForOutages(shared: Shared, onOutage: () => void): Shared {
  const { transport, dns } = shared;
  const note = (error: unknown): void => {
    if (isOutage(error)) onOutage();
  };
  const noted = (error: unknown): never => {
    note(error);
    throw error;
  };
  return Object.assign(Object.create(shared) as Shared, {
    transport: {
      ...transport,
      connect: (to) => transport.connect(to).on('error', note),
      connectUdp: (to) => transport.connectUdp(to).on('error', note),
    },
    dns: {
      query: (name, type) => dns.query(name, type).catch(noted),
      lookup: (name, type) => dns.lookup(name, type).catch(noted),
      addresses: (name) => dns.addresses(name).catch(noted),
    },
  } satisfies Partial<Shared>);
}
