import { Duplex } from 'node:stream';
import { expect, test } from 'vitest';
import { createHttpClient } from './client.ts';

test('every try of a request that the server hangs up on waits for a turn of its own', async () => {
  const steps = [];
  const { http } = createHttpClient({
    userAgent: 'Tester',
    beforeRequest: async () => void steps.push('turn'),
    async borrow(_, version) {
      steps.push(version);
      if (version === 'h2') throw new Error('No HTTP/2');
      const socket = new Duplex({ read() {}, write: () => socket.destroy() });
      return { socket, isReused: steps.length === 2, giveBack() {} };
    },
  });

  await expect(http('https://acme.example/')).rejects.toThrow('No HTTP/2');
  expect(steps).toEqual(['turn', 'http/1.1', 'turn', 'http/1.1', 'turn', 'h2']);
});
