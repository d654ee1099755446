import type { Socket } from 'node:net';
import dnsPacket, { type Packet } from 'dns-packet';
import type { Zone } from './zone.ts';

const CODES = { NOERROR: 0, SERVFAIL: 2, NXDOMAIN: 3, REFUSED: 5 };
const MAX_DATAGRAM = 1232;

export interface DnsServer {
  answerDatagram(message: Buffer): Buffer | undefined;
  serveStream(socket: Socket): void;
}

export function dnsServer(zone: Zone, onQuestion: (name: string, type: string) => void): DnsServer {
  function replyTo(message: Buffer): Packet | undefined {
    const { id, questions = [] } = dnsPacket.decode(message);
    const [question] = questions;
    if (!question) return undefined;
    onQuestion(question.name, question.type);
    const { code, answers } = zone.resolve(question.name, question.type);
    if (code === 'silence') return undefined;
    return { id, type: 'response', flags: dnsPacket.RECURSION_AVAILABLE | CODES[code], questions, answers };
  }

  return {
    answerDatagram(message) {
      const reply = replyTo(message);
      if (!reply) return undefined;
      const isTooLong = dnsPacket.encodingLength(reply) > MAX_DATAGRAM;
      return dnsPacket.encode(isTooLong ? { ...reply, flags: dnsPacket.TRUNCATED_RESPONSE, answers: [] } : reply);
    },

    serveStream(socket) {
      socket.on('data', (message) => {
        const reply = replyTo(message.subarray(2));
        if (reply) socket.write(dnsPacket.streamEncode(reply));
      });
    },
  };
}
