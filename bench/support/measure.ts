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

export async function until(isDone: () => Promise<boolean>): Promise<void> {
  while (!(await isDone())) await sleep(200);
}
