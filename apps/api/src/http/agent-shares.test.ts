import { megabytes } from '@foreshore/shared/bytes';
import { expect, test } from 'vitest';
import { createAgentShares } from './agent-shares.ts';

/** How many calls are admitted in a minute, if one is made every `gap` and each takes no time. */
function admittedOf({ body = 0, reply = 0, gap }) {
  let [now, count] = [0, 0];
  const admit = createAgentShares(() => now);
  for (; now < 60_000; now += gap) {
    try {
      const call = admit('acme', { body, reply: 0 });
      call.replies(reply);
      call.end();
      count++;
    } catch (error) {
      if (error.code !== 'TOO_MANY_REQUESTS') throw error;
    }
  }
  return count;
}

test('busy agents are never refused, and a flood of calls or of bytes is held to the share', () => {
  expect(admittedOf({ body: 30_000, gap: 10 })).toBe(6000);
  expect(admittedOf({ body: megabytes(2), gap: 250 })).toBe(240);
  expect(admittedOf({ gap: 2 })).toBeLessThan(13_000);
  expect(admittedOf({ body: megabytes(16), gap: 100 })).toBeLessThan(40);
  expect(admittedOf({ reply: megabytes(16), gap: 100 })).toBeLessThan(40);
});

test('calls under way hold room until they end, also when the reply comes after the caller has gone', () => {
  const admit = createAgentShares(() => 0);
  const large = { body: 0, reply: megabytes(32) };
  const [first] = [admit('acme', large), admit('acme', large)];
  expect(() => admit('acme', large)).toThrow('Too many requests');
  admit('umbrella', large);

  first.end();
  first.replies(megabytes(1));
  admit('acme', { body: 0, reply: megabytes(31) });
  expect(() => admit('acme', large)).not.toThrow();
});
