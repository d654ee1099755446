import { setTimeout as sleep } from 'node:timers/promises';

export function report(what: string, value: number, unit: string): void {
  const digits = Number.isInteger(value) || value >= 100 ? 0 : 1;
  console.log(`  ${what}: ${value.toLocaleString('en', { maximumFractionDigits: digits })} ${unit}`.trimEnd());
}

/** Reports how long `work` takes, and returns its result. */
export async function timed<T>(what: string, work: () => Promise<T>): Promise<T> {
  const began = performance.now();
  const result = await work();
  report(what, (performance.now() - began) / 1000, 's');
  return result;
}

/** The most memory that this process has held. It includes the practice network's servers, and not Postgres. */
export const reportPeakMemory = (): void => report('peak memory', process.resourceUsage().maxRSS / 1024, 'MB');

/** It asks less often as the wait grows, since asking takes processor time from what is being timed. */
export async function until(isDone: () => Promise<boolean>): Promise<void> {
  const began = performance.now();
  while (!(await isDone())) await sleep(Math.min(600, 200 + (performance.now() - began) / 20));
}
