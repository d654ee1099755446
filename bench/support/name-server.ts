// The name server of a sealed network, in a process of their own.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import net from 'node:net';
import { dnsServer, Zone } from '@foreshore/lab';
import { type Company, RESOLVER, sitesOf } from './company.ts';

const [described = ''] = process.argv.slice(2);
const companies = JSON.parse(described) as Company[];
const roots = companies.map(({ root }) => root);

const zone = new Zone();
zone.set('ns.registry.example', { A: RESOLVER });
for (const company of companies) {
  zone.set(company.root, { NS: 'ns.registry.example', SOA: `ns.registry.example hostmaster.${company.root}` });
  for (const { name, address } of sitesOf(company)) zone.set(name, { A: address });
}
const dns = dnsServer(zone, () => {}, roots);
const datagrams = createSocket({ type: 'udp4', recvBufferSize: 4_000_000 }).on('message', (question, from) => {
  const answer = dns.answerDatagram(question);
  if (answer) datagrams.send(answer, from.port, from.address);
});

const servers = [
  datagrams.bind(53, RESOLVER),
  net.createServer((socket) => dns.serveStream(socket.on('error', () => {}))).listen(53, RESOLVER),
];
await Promise.all(servers.map((server) => once(server, 'listening')));
process.send?.('ready');
