import { expect, test } from 'vitest';
import { createPacer } from './pacer.ts';
import { openTimetable } from './timetable.ts';

/** A pacer on a clock that moves only when it sleeps. */
function setUp() {
  let now = 0;
  const pacer = createPacer(openTimetable().of('192.0.2.1'), {
    now: () => now,
    sleep: (duration) => Promise.resolve(void (now += duration)),
  });
  async function secondsFor(count, kind, pace, together = 1) {
    const began = now;
    for (let turn = 0; turn < count; turn += together) await pacer.turn(kind, pace, undefined, together);
    return Math.round((now - began) / 1000);
  }
  return { pacer, secondsFor, wait: (duration) => (now += duration) };
}

test.each([
  ['gentle', 'connections', 500],
  ['gentle', 'requests', 50],
  ['normal', 'connections', 10_000],
  ['normal', 'requests', 500],
])('at pace %s, ten seconds hold this many %s: %i', async (pace, kind, count) => {
  expect(await setUp().secondsFor(count, kind, pace)).toBe(10);
});

test('requests that go together wait for the turn of the last', async () => {
  expect(await setUp().secondsFor(500, 'requests', 'normal', 250)).toBe(10);
});

test('the fast pace never waits', async () => {
  expect(await setUp().secondsFor(10_000, 'requests', 'fast')).toBe(0);
});

test('backing off pauses, halves the rate even at the fast pace, and wears off', async () => {
  const { pacer, secondsFor, wait } = setUp();
  pacer.backOff(3000);
  expect(await secondsFor(1, 'requests', 'fast')).toBe(3);
  expect(await secondsFor(100, 'requests', 'fast')).toBe(4);
  wait(10_000);
  expect(await secondsFor(100, 'requests', 'normal')).toBe(2);
});
