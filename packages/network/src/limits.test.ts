import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { measureRoundTrips } from './round-trip.ts';
import { createBudgets } from './socket-budget.ts';

test('sockets that are wanted together wait for room together, and nothing passes them', async () => {
  const { knocks } = createBudgets(12);
  const order = [];
  const releaseThree = await knocks.take(3);
  const [pair, single] = [2, 1].map((count) => knocks.take(count).then(() => order.push(count)));
  await Promise.resolve();
  expect(order).toEqual([]);

  releaseThree();
  await Promise.all([pair, single]);
  expect(order).toEqual([2, 1]);
});

test('sockets wait their turn, and a sweep cannot take the room of conversations', async () => {
  const { knocks, conversations } = createBudgets(6);
  const admitted = [];
  const releases = [1, 2, 3, 4].map(async (id) => {
    const release = await knocks.take();
    admitted.push(id);
    return release;
  });
  await conversations.take();
  await nextTurn();
  expect(admitted).toEqual([1, 2]);

  (await releases[1])();
  await nextTurn();
  expect(admitted).toEqual([1, 2, 3]);
});

test('the time-out follows the round trip, within limits', () => {
  function timeoutAfter(...samples) {
    const roundTrips = measureRoundTrips();
    for (let round = 0; round < 30; round++) samples.forEach((sample) => roundTrips.record(sample));
    return roundTrips.timeout();
  }
  expect([timeoutAfter(), timeoutAfter(1), timeoutAfter(400), timeoutAfter(9000)]).toEqual([1500, 200, 600, 3000]);
  expect(timeoutAfter(100, 700)).toBeGreaterThan(1400);
});
