import { once } from 'node:events';
import net from 'node:net';
import { expect, test } from 'vitest';
import { knockByHandle, knockBySocket, knockWithin } from './knock.ts';

test.each([
  ['a handle', knockByHandle()],
  ['a socket', knockBySocket],
])('a knock by %s sends nothing, and tells an open port from a closed one', async (_, knock) => {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const to = { address: '127.0.0.1', port: server.address().port };

  const visited = once(server, 'connection');
  expect(await knockWithin(knock, to, 60_000)).toBe('accepted');
  const [visitor] = await visited;
  expect(await visitor.toArray()).toEqual([]);

  await once(server.close(), 'close');
  expect(await knockWithin(knock, to, 60_000)).toBe('ECONNREFUSED');
});

test('a knock that is not answered is given up', async () => {
  let isGivenUp = false;
  const unanswered = () => () => (isGivenUp = true);
  expect(await knockWithin(unanswered, { address: '192.0.2.1', port: 80 }, 1)).toBe('ETIMEDOUT');
  expect(isGivenUp).toBe(true);
});
