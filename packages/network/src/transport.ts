import dgram from 'node:dgram';
import dns from 'node:dns';
import net from 'node:net';
import { canonicalAddress, type Endpoint, parseEndpoint } from '@foreshore/shared/values/addresses';
import { type TimedKnock, timedKnock } from './knock.ts';
import { loadLibc } from './libc.ts';
import { createKnockTable, type KnockTable, polledKnock } from './polled-knock.ts';
import { sourceAddressOf } from './source-address.ts';

/** The one layer that touches the operating system's network. The practice network replaces it; the guard sits above. */
export interface Transport {
  /** The recursive resolvers. */
  nameServers: readonly Endpoint[];
  /** Certificate authorities to trust in place of Node's, as PEM. */
  authorities?: string[];
  /** A service's addresses, the way other programs on the machine would find them. */
  lookup(host: string): Promise<string[]>;
  /** The addresses from which this machine's connections leave, before any translation. */
  ownAddresses(): Promise<string[]>;
  /** A socket that is connecting. */
  connect(to: Endpoint): net.Socket;
  knock: TimedKnock;
  /** A UDP socket that is connecting. */
  connectUdp(to: Endpoint): dgram.Socket;
}

function quickestKnock(table: KnockTable): TimedKnock {
  const libc = loadLibc();
  return libc ? polledKnock(libc, table) : timedKnock();
}

export function systemTransport(knocks = createKnockTable()): Transport {
  let knock: TimedKnock | undefined;
  return {
    async ownAddresses() {
      const found = [await sourceAddressOf(this, 'ipv4'), await sourceAddressOf(this, 'ipv6')];
      return found.flatMap((address) => canonicalAddress(address ?? '') ?? []);
    },
    nameServers: dns.getServers().map((server) => parseEndpoint(server) ?? { address: server, port: 53 }),
    lookup: async (host) => (await dns.promises.lookup(host, { all: true })).map(({ address }) => address),
    connect: ({ address, port }) => net.connect({ host: address, port, noDelay: true }),
    knock: (to, timeout) => (knock ??= quickestKnock(knocks))(to, timeout),
    connectUdp({ address, port }) {
      const socket = dgram.createSocket(net.isIPv6(address) ? 'udp6' : 'udp4');
      socket.connect(port, address);
      return socket;
    },
  };
}
