import { spawnSync } from 'node:child_process';
import { report } from './measure.ts';

/** Runs another tool once for each list of arguments, and returns the seconds in all, or nothing if it is not installed. */
export function timePeer(program: string, ...runs: string[][]): number | undefined {
  const began = performance.now();
  for (const args of runs) {
    const { error, status, stderr } = spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
    if (error) {
      console.log(`  ${program} is not installed`);
      return undefined;
    }
    if (status !== 0) throw new Error(`${program} failed: ${stderr.toString()}`);
  }
  const seconds = (performance.now() - began) / 1000;
  report(program, seconds, 's');
  return seconds;
}
