import { fork } from 'node:child_process';
import { once } from 'node:events';
import { callsOf, type Crowd, percentile, timeOf, withCrowd, withLoner } from './support/crowd.ts';
import type { Customer } from './support/many-tenants.ts';
import { report } from './support/measure.ts';

async function reportAll(what: string, crowd: Omit<Crowd, 'large'>, customer: Customer, rounds: number): Promise<void> {
  const calls = await callsOf(crowd, customer);
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    for (const [name, path] of calls) {
      const time = await timeOf(crowd.get, customer, path);
      times.push(time);
      if (time >= 500) report(`${what}: ${name}`, time, 'ms');
    }
  }
  report(`${what}, median of ${times.length} calls`, percentile(times, 0.5), 'ms');
  report(`${what}, p95`, percentile(times, 0.95), 'ms');
}

await withLoner(async (loner) => {
  await reportAll('warming up', loner, loner.small, 2);
  await reportAll('a small tenant alone', loner, loner.small, 3);
});

await withCrowd(async (crowd) => {
  const { runtime, small, large } = crowd;
  await reportAll('warming up', crowd, small, 1);
  await reportAll('a small tenant among 200', crowd, small, 3);

  const given = [JSON.stringify(runtime.settings), large.tenantId];
  const scanner = fork(new URL('support/busy-scanner.ts', import.meta.url), given);
  await once(scanner, 'message');
  try {
    await reportAll('the large tenant during its scan', crowd, large, 1);
    await reportAll('a small tenant during that scan', crowd, small, 1);
  } finally {
    scanner.kill();
  }
});
