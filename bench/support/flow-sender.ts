// Exports NetFlow v9 to a collector on loopback, at a steady rate, and prints how many flows it has sent.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { version9 } from '../../tests/traffic/packets.ts';

const [port = 0, rate = 0, duration = 0, conversations = 0] = process.argv.slice(2).map(Number);
const FLOWS_IN_PACKET = 30;
const RECORD = 25;

const now = Math.floor(Date.now() / 1000) * 1000;
const flow = {
  srcIp: '10.0.0.0',
  dstIp: '203.0.113.0',
  srcPort: 50_000,
  dstPort: 443,
  protocol: 6,
  bytes: 900,
  start: now,
  end: now,
};
const model = version9(
  Array.from({ length: FLOWS_IN_PACKET }, () => flow),
  now,
);

const socket = createSocket('udp4');
socket.connect(port, '127.0.0.1');
await once(socket, 'connect');

let sent = 0;
const began = performance.now();
while (sent < rate * duration) {
  const packet = Buffer.from(model);
  for (let at = packet.length - FLOWS_IN_PACKET * RECORD; at < packet.length; at += RECORD, sent++) {
    const peer = Math.imul(sent % conversations, 2_654_435_761) & 0xffffff;
    packet.writeUIntBE(peer, at + 1, 3);
    packet.writeUInt8(peer & 255, at + 7);
    packet.writeUInt16BE(32_768 + (sent % 28_000), at + 8);
  }
  await new Promise((resolve) => socket.send(packet, resolve));
  if (sent / rate > (performance.now() - began) / 1000) await sleep(1);
}
socket.close();
console.log(sent);
