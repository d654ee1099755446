import { expect, test } from 'vitest';
import { openTimetable } from '../timetable.ts';
import { createThrottle } from './throttle.ts';

function onFakeClock(limit) {
  let now = 0;
  const clock = { now: () => now, sleep: async (duration) => void (now += duration) };
  const throttle = createThrottle(limit, openTimetable().dns, clock);
  /** Sends for some seconds, and returns how many went. */
  async function send(seconds, isLost) {
    let sent = 0;
    for (const end = now + seconds * 1000; now < end; sent++) {
      await throttle.turn();
      throttle.report(isLost(sent));
    }
    return sent;
  }
  return { throttle, send };
}

test('queries keep to the limit, and a few lost ones change nothing', async () => {
  const { throttle, send } = onFakeClock(1000);
  const sent = await send(10, (index) => index % 50 === 0);
  expect(sent).toBeGreaterThan(9900);
  expect(sent).toBeLessThan(10_100);
  expect(throttle.rate).toBe(1000);
});

test('the rate falls while the resolver struggles, and returns when it recovers', async () => {
  const { throttle, send } = onFakeClock(1000);
  await send(3.5, (index) => index % 3 === 0);
  expect(throttle.rate).toBe(125);
  await send(12, () => false);
  expect(throttle.rate).toBe(1000);
});

test('groups that wait at the same time go one after another, and not all at the end', async () => {
  const waits = [];
  const clock = { now: () => 0, sleep: async (duration) => void waits.push(duration) };
  const throttle = createThrottle(10, openTimetable().overall, clock);
  await Promise.all([throttle.turn(4), throttle.turn(4), throttle.turn()]);
  expect(waits).toEqual([300, 700, 800]);
});
