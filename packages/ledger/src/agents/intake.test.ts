import { pack } from '@foreshore/network';
import { expect, test, vi } from 'vitest';
import { createIntake } from './intake.ts';

async function intakeOf(json, reader) {
  const body = await pack(json);
  const intake = createIntake({ isAwaited: () => true, read() {}, async whenRecorded() {}, onResume() {}, ...reader });
  /** How many batches are read before the party must wait, up to `most`. */
  async function flood(partyId, most) {
    let count = 0;
    for (; count < most && !intake.resting.has(partyId); count++)
      await intake.take({ senderId: 'agent', partyId, body });
    return count;
  }
  return { intake, flood };
}

test.each([
  ['an honest agent that takes a seventh of the time never waits', 14, 86, 1000],
  ['batches that follow without a break wait after a head start', 50, 0, 50],
  ['a batch that stalls the thread is the last for a while', 1000, 0, 1],
])('%s', async (_name, taken, gap, expected) => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const { intake } = await intakeOf('[]', { read: () => (now += taken) });
  const message = { senderId: 'agent', partyId: 'acme', body: await pack('[]') };
  let count = 0;
  for (; count < 1000 && !intake.resting.has('acme'); count++, now += gap) await intake.take(message);
  clock.mockRestore();
  expect(count).toBe(expected);
});

test('a party waits while much of what it reported is not recorded, and others do not', async () => {
  let finish;
  const recorded = new Promise((resolve) => (finish = resolve));
  const onResume = vi.fn();
  const { intake, flood } = await intakeOf(' '.repeat(9_000_000), { whenRecorded: () => recorded, onResume });

  expect([await flood('acme', 10), await flood('umbrella', 2)]).toEqual([3, 2]);
  expect([...intake.resting]).toEqual(['acme']);
  finish();
  await expect.poll(() => onResume).toHaveBeenCalledOnce();
  expect(await flood('acme', 2)).toBe(2);
});
