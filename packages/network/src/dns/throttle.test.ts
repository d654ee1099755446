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
