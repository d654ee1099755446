import dgram from 'node:dgram';
import net from 'node:net';
import { timedKnock, type Transport } from '@foreshore/network';
import { canonicalAddress, type Endpoint, formatEndpoint } from '@foreshore/shared/values/addresses';
import { type Host, LOOPBACK } from './host.ts';

/** Where a connection ends up: a loopback port that the lab bound, an error code, or nowhere. */
export type Destination = number | 'ECONNREFUSED' | 'EHOSTUNREACH' | 'lost';

export type Switchboard = (protocol: 'tcp' | 'udp', to: Endpoint) => Promise<Destination>;

export function switchboard(hosts: ReadonlyMap<string, Host>, tarpit: Host, dialled: Endpoint[]): Switchboard {
  return async (protocol, to) => {
    dialled.push(to);
    const host = hosts.get(canonicalAddress(to.address) ?? '');
    if (!host) return 'EHOSTUNREACH';
    host.contacts.push(to.port);
    if (host.loses(to.port)) return 'lost';

    const fallback = host.closedPorts === 'accept' ? tarpit.loopbackPortOf(protocol, 0) : undefined;
    return (
      (await (host.loopbackPortOf(protocol, to.port) ?? fallback)) ??
      (host.closedPorts === 'drop' ? 'lost' : 'ECONNREFUSED')
    );
  };
}

const failure = (code: string, to: Endpoint): Error =>
  Object.assign(new Error(`connect ${code} ${formatEndpoint(to)}`), { code });

/** Sockets that can reach the lab's own servers and nothing else: no address that they are given is ever dialled. */
export function dialler(route: Switchboard): Pick<Transport, 'connect' | 'knock' | 'connectUdp'> {
  return {
    knock: timedKnock((to, onEnd) => {
      let isGivenUp = false;
      void route('tcp', to).then((destination) => {
        if (!isGivenUp && destination !== 'lost') onEnd(typeof destination === 'number' ? undefined : destination);
      });
      return () => void (isGivenUp = true);
    }),

    connect(to) {
      const socket = new net.Socket();
      void route('tcp', to).then((destination) => {
        if (socket.destroyed || destination === 'lost') return;
        if (typeof destination === 'number') socket.setNoDelay().connect(destination, LOOPBACK);
        else socket.destroy(failure(destination, to));
      });
      return socket;
    },

    connectUdp(to) {
      const socket = dgram.createSocket('udp4');
      let isClosed = false;
      socket.once('close', () => (isClosed = true));
      void route('udp', to).then((destination) => {
        if (isClosed || destination === 'lost') return;
        if (typeof destination === 'number') socket.connect(destination, LOOPBACK);
        else socket.emit('error', failure(destination, to));
      });
      return socket;
    },
  };
}
