import type { Transport } from '@foreshore/network';
import { type Endpoint, familyOf } from '@foreshore/shared/values/addresses';
import { type Authority, createAuthority } from './authority.ts';
import { dialler, type Switchboard, switchboard } from './dialler.ts';
import { dnsServer } from './dns-server.ts';
import { Host } from './host.ts';
import { type Records, Zone } from './zone.ts';

/** The documentation ranges, from which hosts get their addresses. Put them in `ALLOWED_NETWORKS`. */
export const LAB_NETWORKS = ['203.0.113.0/24', '198.51.100.0/24', '192.0.2.0/24', '2001:db8::/32'];

/** Where scans seem to come from. */
const SCANNER = '192.0.2.254';
const RESOLVER = { address: '192.0.2.53', port: 53 };

export interface Lab {
  transport: Transport;
  /** Where a connection ends up, for the dialler of another process. */
  route: Switchboard;
  authority: Authority;
  dns: Zone;
  /** Everything that was dialled, whether or not a host is there. The resolver is left out. */
  readonly dialled: Endpoint[];
  /** Every DNS question, as `name TYPE`. */
  questions: string[];
  /** Adds or replaces record types of a name. `*.name` is a wildcard. */
  zone(name: string, records: Records): void;
  /** A machine with a record for each of its names. Naming an address again gives the same machine. */
  host(names: string | string[], address?: string): Host;
  /** A machine that answers DNS on port 53, and transfers `openZones` to anyone. */
  nameServer(name: string, openZones?: string[]): Host;
  /** Empties the records of what was dialled, asked and requested, which otherwise grow for as long as it runs. */
  forget(): void;
  close(): void;
}

function freeAddress(hosts: ReadonlyMap<string, Host>): string {
  for (let index = 0; index < 490; index++) {
    const address = `${index < 245 ? '203.0.113' : '198.51.100'}.${10 + (index % 245)}`;
    if (!hosts.has(address)) return address;
  }
  throw new Error('The practice network has no free address');
}

export async function startLab(): Promise<Lab> {
  const authority = await createAuthority();
  const dns = new Zone();
  const hosts = new Map<string, Host>();
  const dialled: Endpoint[] = [];
  const questions: string[] = [];
  const tarpit = new Host('', authority).tcp(0, (socket) => socket.destroy());

  function host(names: string | string[], address = freeAddress(hosts)): Host {
    const machine = hosts.get(address) ?? new Host(address, authority);
    hosts.set(address, machine);
    for (const name of [names].flat()) {
      machine.names.push(name);
      dns.set(name, familyOf(address) === 'ipv4' ? { A: address } : { AAAA: address });
    }
    return machine;
  }

  const server = dnsServer(dns, (name, type) => questions.push(`${name} ${type}`));
  host([], RESOLVER.address)
    .udp(RESOLVER.port, (message) => server.answerDatagram(message))
    .tcp(RESOLVER.port, (socket) => server.serveStream(socket));

  function lookup(name: string): Promise<string[]> {
    const answers = ['A', 'AAAA'].flatMap((type) => dns.resolve(name, type).answers);
    const addresses = answers.flatMap((answer) => (answer.type === 'A' || answer.type === 'AAAA' ? [answer.data] : []));
    if (hosts.has(name)) return Promise.resolve([name]);
    if (addresses.length > 0) return Promise.resolve(addresses);
    return Promise.reject(Object.assign(new Error(`getaddrinfo ENOTFOUND ${name}`), { code: 'ENOTFOUND' }));
  }

  const route = switchboard(hosts, tarpit, dialled);
  return {
    route,
    transport: {
      nameServers: [RESOLVER],
      authorities: [authority.certificate.toString('pem')],
      lookup,
      ownAddresses: () => Promise.resolve([SCANNER]),
      ...dialler(route),
    },
    authority,
    dns,
    get dialled() {
      return dialled.filter(({ address }) => address !== RESOLVER.address);
    },
    questions,
    zone: (name, records) => dns.set(name, records),
    host,
    nameServer(name, openZones) {
      const own = dnsServer(dns, () => {}, openZones);
      return host(name).tcp(53, (socket) => own.serveStream(socket));
    },
    forget() {
      const records = [...hosts.values()].flatMap(({ contacts, requests }) => [contacts, requests]);
      for (const record of [dialled, questions, ...records]) record.length = 0;
    },
    close: () => [tarpit, ...hosts.values()].forEach((machine) => machine.close()),
  };
}
