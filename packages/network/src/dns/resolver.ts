import { messageOf } from '@foreshore/shared/errors';
import { seconds } from '@foreshore/shared/time';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import type { Answer, RecordType } from 'dns-packet';
import { openTimetable } from '../timetable.ts';
import type { Transport } from '../transport.ts';
import { createThrottle } from './throttle.ts';
import { type DnsMessage, tcpExchange, udpExchange } from './wire.ts';

const TIMEOUTS = [seconds(1), seconds(2), seconds(3)];

/** No resolver answers even a question that needs no other server, so the failure says nothing about the name. */
export class ResolverDown extends Error {}

export type DnsRecordType = RecordType;

export interface DnsRecord {
  name: string;
  type: string;
  /** As in a zone file, with names in lower case and no final dot. The pieces of a TXT record are joined. */
  content: string;
  ttl: number;
}

export interface DnsAnswer {
  /** `NOERROR`, `NXDOMAIN`, `SERVFAIL`, `REFUSED` and so on. */
  code: string;
  /** Aliases that were followed come first. */
  records: DnsRecord[];
}

export interface Resolver {
  /** The reply as it came, whatever its code. Throws when none comes. */
  query(name: string, type: DnsRecordType): Promise<DnsAnswer>;
  /** The contents of a name's records of one type. Empty means that there are none; throws when that is unknown. */
  lookup(name: string, type: DnsRecordType): Promise<string[]>;
  /** A name's IPv4 addresses, then its IPv6 ones. */
  addresses(name: string): Promise<string[]>;
}

function contentOf(answer: Answer): string {
  if (answer.type === 'A' || answer.type === 'AAAA') return canonicalAddress(answer.data) ?? answer.data;
  if (answer.type === 'TXT') return Buffer.concat([answer.data].flat().map((piece) => Buffer.from(piece))).toString();
  if (answer.type === 'MX') return `${answer.data.preference ?? 0} ${answer.data.exchange.toLowerCase()}`;
  if (answer.type === 'CAA') return `${answer.data.flags ?? 0} ${answer.data.tag} "${answer.data.value}"`;
  if (answer.type === 'SRV') {
    const { priority = 0, weight = 0, port, target } = answer.data;
    return `${priority} ${weight} ${port} ${target.toLowerCase()}`;
  }
  const data: unknown = 'data' in answer ? answer.data : '';
  const fields = data instanceof Object && !Buffer.isBuffer(data) ? Object.values(data) : [data];
  return fields
    .map((field) => (Buffer.isBuffer(field) ? field.toString('hex') : String(field).toLowerCase()))
    .join(' ');
}

export const toRecord = (answer: Answer): DnsRecord => ({
  name: answer.name.toLowerCase(),
  type: answer.type,
  content: contentOf(answer),
  ttl: 'ttl' in answer ? (answer.ttl ?? 0) : 0,
});

/** The questions of all resolvers that have the same `next` share the one rate. */
export function createResolver(transport: Transport, queriesPerSecond = 1000, next = openTimetable().dns): Resolver {
  const throttle = createThrottle(queriesPerSecond, next);
  const servers = transport.nameServers.map((server) => ({
    udp: udpExchange(transport, server),
    tcp: tcpExchange(transport, server),
  }));

  let rollCall: Promise<boolean> | undefined;
  function isAnyoneThere(): Promise<boolean> {
    rollCall ??= Promise.any(servers.map(({ udp }) => udp({ name: 'localhost', type: 'A' }, seconds(2))))
      .then(
        () => true,
        () => false,
      )
      .finally(() => (rollCall = undefined));
    return rollCall;
  }

  async function ask(name: string, type: DnsRecordType): Promise<DnsMessage> {
    let failure: unknown = 'no resolver is configured';
    for (const [attempt, timeout] of TIMEOUTS.entries()) {
      const server = servers[attempt % servers.length];
      if (!server) break;
      await throttle.turn();
      try {
        const reply = await server.udp({ name, type }, timeout);
        throttle.report(reply.rcode === 'SERVFAIL' || reply.rcode === 'REFUSED');
        return reply.flag_tc ? await server.tcp({ name, type }, seconds(5)) : reply;
      } catch (error) {
        throttle.report(true);
        failure = error;
      }
    }
    const Failure = (await isAnyoneThere()) ? Error : ResolverDown;
    throw new Failure(`The DNS query for ${name} (${type}) failed: ${messageOf(failure)}`);
  }

  async function query(name: string, type: DnsRecordType): Promise<DnsAnswer> {
    const { rcode, answers = [] } = await ask(name, type);
    return { code: rcode, records: answers.map(toRecord) };
  }

  async function lookup(name: string, type: DnsRecordType): Promise<string[]> {
    const { code, records } = await query(name, type);
    if (code !== 'NOERROR' && code !== 'NXDOMAIN') throw new Error(`DNS answered ${code} for ${name} (${type})`);
    return records.filter((record) => record.type === type).map(({ content }) => content);
  }

  return {
    query,
    lookup,
    addresses: async (name) => (await Promise.all([lookup(name, 'A'), lookup(name, 'AAAA')])).flat(),
  };
}
