// The machines of a private network, with its DNS. It tells the process that started it what they are sent.
import { createSocket } from 'node:dgram';
import http from 'node:http';
import net from 'node:net';
import { dnsServer, Zone } from '@foreshore/lab';

const zone = new Zone();
zone.set('corp.internal', { A: '10.77.0.5' });
zone.set('wiki.corp.internal', { A: '10.77.0.6' });
const dns = dnsServer(zone, () => {});
const datagrams = createSocket({ type: 'udp4', recvBufferSize: 4_000_000 }).on('message', (question, from) =>
  datagrams.send(dns.answerDatagram(question), from.port, from.address),
);

let isStalling = false;
const counts = { connections: 0, stalled: 0 };
const counted = (server) =>
  server.on('connection', (socket) => {
    counts.connections++;
    socket.on('error', () => {});
  });

const ssh = net.createServer((socket) => socket.resume().write('SSH-2.0-OpenSSH_9.9\r\n'));
const web = http.createServer((request, response) => {
  if (isStalling) {
    counts.stalled++;
    response.once('close', () => counts.stalled--);
  } else if (request.url === '/.git/HEAD') response.end('ref: refs/heads/main\n');
  else if (request.url === '/') response.setHeader('Content-Type', 'text/html').end('<title>Wiki</title>');
  else response.writeHead(404).end();
});

process.on('message', (message) => {
  if (message.listen) {
    datagrams.bind(53, '10.77.0.1');
    counted(ssh).listen(22, '10.77.0.5');
    counted(web).listen(80, '10.77.0.6');
  }
  isStalling = message.isStalling ?? isStalling;
  process.send(counts);
});
process.send('started');
