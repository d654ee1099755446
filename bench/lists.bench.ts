import { seconds } from '@foreshore/shared/time';
import { callsOf, percentile, timeOf, withCrowd } from './support/crowd.ts';
import { report } from './support/measure.ts';

const RUNS = 20;

/** A slow call is not made so often. Its figure is then its slowest run. */
const ENOUGH = seconds(1.2);

const WANTED = new RegExp(process.env.BENCH_CALLS ?? '');

await withCrowd(async (crowd) => {
  const { get, large } = crowd;
  for (const [name, path] of await callsOf(crowd, large)) {
    if (!WANTED.test(name)) continue;
    await timeOf(get, large, path);
    const times: number[] = [];
    for (const end = performance.now() + ENOUGH; times.length < RUNS && performance.now() < end;)
      times.push(await timeOf(get, large, path));
    report(`${name}, p95 of ${times.length}`, percentile(times, 0.95), 'ms');
  }
});
