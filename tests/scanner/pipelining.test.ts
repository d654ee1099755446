import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { checksIn, scannerOn, siteOn, TERMS, test } from './support.ts';

const PAGES = { '/': '<title>Shop</title>', '/.env.local': 'APP_ENV=production\nDB_PASSWORD=a\n' };
const NOT_FOUND = gzipSync('<html>Not found</html>');

function replyTo(path, server) {
  if (path in PAGES)
    return `HTTP/1.1 200 OK\r\nServer: ${server}\r\nContent-Length: ${PAGES[path].length}\r\n\r\n${PAGES[path]}`;
  const head = `HTTP/1.1 404 Not Found\r\nServer: ${server}\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n`;
  return `${head}${NOT_FOUND.length.toString(16)}\r\n${NOT_FOUND.toString('latin1')}\r\n0\r\n\r\n`;
}

const sendAll = (socket, replies) => socket.write(replies.join(''), 'latin1');

/** `answer` gets the replies to the requests that arrived together. */
async function pathsOf(lab, { server = 'nginx', answer = sendAll }) {
  const groups = [];
  const host = lab.host('acme.example').tcp(80, (socket) =>
    socket.on('data', (bytes) => {
      const paths = Array.from(String(bytes).matchAll(/^GET (\S+)/gm), ([, path]) => path);
      groups.push(paths);
      (paths.length > 1 ? answer : sendAll)(
        socket,
        paths.map((path) => replyTo(path, server)),
      );
    }),
  );
  const scan = scannerOn(lab);
  const { seen: earlier } = await scan('home-page', siteOn(host));
  const report = await scan('site-paths', { ...siteOn(host), earlier, known: [] });

  expect(checksIn(report, 'present')).toEqual(['exposed-env-file', 'no-https-redirect']);
  expect(report.checks['exposed-env-file'].findings[0].requests).toMatchObject([
    { requestURL: 'http://acme.example/.env.local' },
  ]);
  expect(checksIn(report, 'unknown')).toEqual([]);
  return { groups, host, scan };
}

test('missing paths are asked for several at a time, and what is there is asked for again alone', async ({ lab }) => {
  const { groups, host } = await pathsOf(lab, {});
  const paths = groups.flat();
  expect(groups.length).toBeLessThan(paths.length / 3);
  expect(paths.filter((path, index) => paths.indexOf(path) !== index)).toEqual(['/.env.local']);
  expect(groups).toContainEqual(['/.env.local']);
  expect(host.connections).toBeLessThanOrEqual(5);
});

test.for([
  ['answers out of order', (socket, replies) => sendAll(socket, replies.toReversed())],
  ['answers only the first', (socket, [reply]) => socket.end(reply, 'latin1')],
  [
    'leaves out what it has',
    (socket, replies) => socket.end(replies.filter((reply) => reply.includes('404')).join(''), 'latin1'),
  ],
  [
    'turns pipelining away',
    (socket, replies) =>
      sendAll(
        socket,
        replies.map(() => 'HTTP/1.1 400 No\r\nContent-Length: 0\r\n\r\n'),
      ),
  ],
  ['puts in a reply too many', (socket, replies) => sendAll(socket, [replyTo('/none', 'nginx'), ...replies])],
  ['answers with nonsense', (socket) => socket.write('What?\r\n\r\n')],
])('the result is the same from a server that %s', async ([, answer], { lab }) => {
  const { groups } = await pathsOf(lab, { answer });
  expect(groups.some(({ length }) => length > 1)).toBe(true);
  expect(groups.at(-1)).toHaveLength(1);
});

test('an unknown server gets one request at a time, and so does any at the gentle pace', async ({ lab }) => {
  const { groups, host, scan } = await pathsOf(lab, { server: 'Boa/0.94' });
  expect(groups.filter(({ length }) => length > 1)).toEqual([]);

  const grant = { ...TERMS, target: { address: host.address, ports: 'all' }, signal: new AbortController().signal };
  expect(scan.network.open({ ...grant, pace: 'gentle' }).mostPipelined).toBe(1);
});
