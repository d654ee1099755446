import type { Socket } from 'node:net';
import { chunks } from '@foreshore/shared/collections';
import dnsPacket, { type Answer, type Packet } from 'dns-packet';
import type { Zone } from './zone.ts';

const CODES = { NOERROR: 0, SERVFAIL: 2, NXDOMAIN: 3, REFUSED: 5 };
const MAX_DATAGRAM = 1232;
const RECORDS_PER_MESSAGE = 50;

export interface DnsServer {
  answerDatagram(message: Buffer): Buffer | undefined;
  serveStream(socket: Socket): void;
}

/** A port scanner sends all sorts of things. */
function queryIn(stream: Buffer): Packet {
  try {
    return dnsPacket.decode(stream.subarray(2));
  } catch {
    return {};
  }
}

/** A zone between two copies of its SOA record, in several messages as a real server sends it. */
function transferOf(zone: Zone, { id, questions = [] }: Packet): Packet[] {
  const apex = questions[0]?.name ?? '';
  const soa: Answer = { name: apex, type: 'SOA', data: { mname: apex, rname: `hostmaster.${apex}`, serial: 1 } };
  const records = [soa, ...zone.recordsUnder(apex).filter(({ type }) => type !== 'SOA'), soa];
  return chunks(records, RECORDS_PER_MESSAGE).map((answers) => ({ id, type: 'response', questions, answers }));
}

/** `openZones` are those that it transfers to anyone. It is read for every query, so that a test can change it. */
export function dnsServer(
  zone: Zone,
  onQuestion: (name: string, type: string) => void,
  openZones: string[] = [],
): DnsServer {
  function replyTo({ id, questions = [] }: Packet): Packet | undefined {
    const [question] = questions;
    if (!question) return undefined;
    onQuestion(question.name, question.type);
    if (question.type === 'AXFR') return { id, type: 'response', flags: CODES.REFUSED, questions };
    const { code, answers } = zone.resolve(question.name, question.type);
    if (code === 'silence') return undefined;
    return { id, type: 'response', flags: dnsPacket.RECURSION_AVAILABLE | CODES[code], questions, answers };
  }

  return {
    answerDatagram(message) {
      const reply = replyTo(dnsPacket.decode(message));
      if (!reply) return undefined;
      const isTooLong = dnsPacket.encodingLength(reply) > MAX_DATAGRAM;
      return dnsPacket.encode(isTooLong ? { ...reply, flags: dnsPacket.TRUNCATED_RESPONSE, answers: [] } : reply);
    },

    serveStream(socket) {
      socket.on('data', (message) => {
        const query = queryIn(message);
        const [question] = query.questions ?? [];
        if (!question) return void socket.destroy();
        const isOpen = question.type === 'AXFR' && openZones.includes(question.name);
        for (const reply of isOpen ? transferOf(zone, query) : [replyTo(query)])
          if (reply) socket.write(dnsPacket.streamEncode(reply));
      });
    },
  };
}
