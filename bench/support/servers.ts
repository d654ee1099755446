// The servers of a sealed network, in a process of their own.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import http, { type RequestListener } from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { createAuthority, dnsServer, Zone } from '@foreshore/lab';
import { type Company, RESOLVER, sitesOf } from './company.ts';

const [authorityFile = '', described = ''] = process.argv.slice(2);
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

const authority = await createAuthority();
writeFileSync(authorityFile, authority.certificate.toString('pem'));
const certificate = await authority.issue({ names: roots.map((root) => `*.${root}`) });

const servePage: RequestListener = ({ url }, response) => {
  const isHome = url === '/';
  response.writeHead(isHome ? 200 : 404, { Server: 'nginx/1.24.0', 'Content-Type': 'text/html' });
  response.end(`<!doctype html><title>${isHome ? 'Shop' : '404 Not Found'}</title>`);
};

const servers = [
  datagrams.bind(53, RESOLVER),
  net.createServer((socket) => dns.serveStream(socket.on('error', () => {}))).listen(53, RESOLVER),
  http.createServer(servePage).listen(80, '0.0.0.0', 4096),
  https.createServer(certificate, servePage).listen(443, '0.0.0.0', 4096),
];
await Promise.all(servers.map((server) => once(server, 'listening')));
process.send?.('ready');
