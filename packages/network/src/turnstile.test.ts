import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createTurnstile, ROOM_IN_TURN } from './turnstile.ts';

const SWEEP = { tenantId: 'a', kind: 'sweep' };
const PAGE = { tenantId: 'a', kind: 'page' };

function recording(clock) {
  const turnstile = createTurnstile(ROOM_IN_TURN.onMainThread, clock);
  const passed = [];
  const ask = (label, work, effort, times = 1) =>
    Promise.all(Array.from({ length: times }, () => turnstile(work, effort).then(() => passed.push(label))));
  return { passed, ask };
}

test('a sweep lets other work in between its sockets', async () => {
  const { passed, ask } = recording();
  const sweep = ask('knock', SWEEP, 'knock', 1000);
  await nextTurn();
  expect(passed).toHaveLength(128);

  await Promise.all([sweep, ask('request', PAGE, 'request')]);
  expect(passed).toHaveLength(1001);
  expect(passed.indexOf('request')).toBe(256);
});

test('a tenant with little to do does not wait behind one with much', async () => {
  const { passed, ask } = recording();
  const large = ['one', 'two', 'three'].map((kind) => ask('large', { tenantId: 'large', kind }, 'handshake', 30));
  await Promise.all([...large, ask('small', { tenantId: 'small', kind: 'one' }, 'start')]);
  expect(passed.indexOf('small')).toBe(4);
});

test('runs that do the same thing go through together', async () => {
  const { passed, ask } = recording();
  const mixed = [1, 2, 3].flatMap(() => [
    ask('request', PAGE, 'request'),
    ask('handshake', PAGE, 'handshake'),
    ask('other', SWEEP, 'request'),
  ]);
  await Promise.all(mixed);
  expect(passed).toEqual(['request', 'handshake', 'other'].flatMap((label) => [label, label, label]));
});

test('a new run waits for those under way', async () => {
  const { passed, ask } = recording({ now: () => 0 });
  await Promise.all([ask('start', PAGE, 'start'), ask('knock', SWEEP, 'knock', 1000)]);
  expect(passed.indexOf('start')).toBe(1000);
});

test('a sweep that never lets up keeps new runs waiting for five seconds at most', async () => {
  let now = 0;
  const { passed, ask } = recording({ now: () => now });
  const all = Promise.all([ask('start', PAGE, 'start', 12), ask('knock', SWEEP, 'knock', 1000)]);
  await nextTurn();
  now = 5000;
  await all;
  expect([passed.indexOf('start'), passed.lastIndexOf('start')]).toEqual([128, 2 * 128 + 11]);
});
