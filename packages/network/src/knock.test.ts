import { once } from 'node:events';
import net from 'node:net';
import { expect, test } from 'vitest';
import { timedKnock } from './knock.ts';
import { loadLibc } from './libc.ts';
import { closeKnocks, createKnockTable, polledKnock } from './polled-knock.ts';

const isLinux = process.platform === 'linux';

async function listen() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, to: { address: '127.0.0.1', port: server.address().port } };
}

test.each([
  ['Node', () => timedKnock()],
  ...(isLinux ? [['the C library', () => polledKnock(loadLibc(), createKnockTable())]] : []),
])('a knock through %s sends nothing, and tells an open port from a closed one', async (_way, create) => {
  const knock = create();
  const [open, closed] = [await listen(), await listen()];
  await once(closed.server.close(), 'close');

  const visited = once(open.server, 'connection');
  expect(await knock(open.to, 60_000)).toBe('accepted');
  const [visitor] = await visited;
  expect(await visitor.toArray()).toEqual([]);

  const many = Array.from({ length: 200 }, (_, index) => (index % 3 ? closed : open));
  expect(await Promise.all(many.map(({ to }) => knock(to, 60_000)))).toEqual(
    many.map((one) => (one === open ? 'accepted' : 'ECONNREFUSED')),
  );
  open.server.close();
});

test('a knock that is not answered is given up', async () => {
  let isGivenUp = false;
  const unanswered = () => () => (isGivenUp = true);
  expect(await timedKnock(unanswered)({ address: '192.0.2.1', port: 80 }, 1)).toBe('ETIMEDOUT');
  expect(isGivenUp).toBe(true);
});

/** A C library that dials nothing. A socket's descriptor is its port, and `fates` says what becomes of it. */
function standIn(fates) {
  const [closed, dialled] = [[], new Map()];
  const ports = Object.keys(fates).map(Number);
  let errno = 0;
  const libc = {
    socket: () => ports.shift(),
    connect(descriptor, address) {
      dialled.set(descriptor, Buffer.from(address));
      errno = fates[descriptor] === 'no route' ? 101 : 115;
      return -1;
    },
    poll(table, count) {
      for (let place = 0; place < count; place++)
        if (fates[table[2 * place]] !== 'silent') table[2 * place + 1] |= 4 << 16;
      return count;
    },
    getsockopt: (descriptor, level, option, value) => (value[0] = 0),
    getsockname(descriptor, address) {
      if (fates[descriptor] === 'itself') dialled.get(descriptor).copy(address);
      return 0;
    },
    close: (descriptor) => closed.push(descriptor),
    errno: () => errno,
  };
  return { libc, closed, dialled };
}

test.runIf(isLinux)(
  'polled knocks end in silence, with no route, or at their own socket, and each is closed',
  async () => {
    const { libc, closed, dialled } = standIn({ 81: 'silent', 82: 'no route', 83: 'itself', 84: 'open' });
    const knock = polledKnock(libc, createKnockTable());
    const codes = await Promise.all([81, 82, 83, 84].map((port) => knock({ address: '2001:db8::9', port }, 20)));

    expect(codes).toEqual(['ETIMEDOUT', 'ENETUNREACH', 'ECONNREFUSED', 'accepted']);
    expect(closed).toEqual([82, 83, 84, 81]);
    expect(dialled.get(84).toString('hex')).toBe('0a0000540000000020010db800000000000000000000000900000000');
  },
);

test.runIf(isLinux)('the sockets that a dead thread was knocking with are closed', async () => {
  const { server, to } = await listen();
  const table = createKnockTable();
  const stuck = { ...loadLibc(), poll: () => 0, close: () => 0 };
  const visited = once(server, 'connection');
  const knocked = polledKnock(stuck, table)(to, 20);

  closeKnocks(table);
  const [visitor] = await visited;
  expect(await visitor.toArray()).toEqual([]);
  await knocked;
  server.close();
});
