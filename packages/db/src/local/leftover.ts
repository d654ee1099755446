import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '@foreshore/shared/errors';
import { fromNow, minutes } from '@foreshore/shared/time';

const pidIn = (file: string): number => (existsSync(file) ? Number.parseInt(readFileSync(file, 'utf8'), 10) : NaN);

/** Empty when there is no such process. */
function commandOf(pid: number): string {
  if (!(pid > 0)) return '';
  if (!existsSync('/proc/self')) {
    return spawnSync('ps', ['-p', String(pid), '-o', 'command='], { encoding: 'utf8' }).stdout.trim();
  }
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
}

/** The port of the cluster's server, if that is running. Postgres writes it on the fourth line of its lock file. */
export function portOfRunningServer(data: string): number | undefined {
  const lockFile = join(data, 'postmaster.pid');
  return commandOf(pidIn(lockFile)).includes(data) ? Number(readFileSync(lockFile, 'utf8').split('\n')[3]) : undefined;
}

/**
 * Clears what a killed run left behind: its server, if that still runs, and its lock file. Process ids are reused, so
 * a process counts as the server only if its command line names this cluster.
 */
export async function stopLeftoverServer(folder: string, data: string): Promise<void> {
  const lockFile = join(data, 'postmaster.pid');
  const server = pidIn(lockFile);
  const isRunning = (): boolean => commandOf(server).includes(data);

  if (isRunning()) {
    const owner = pidIn(join(folder, 'owner.pid'));
    if (owner !== process.pid && commandOf(owner)) {
      throw new SetupError(`Another Foreshore (process ${owner}) is using ${folder}. Stop it, or set DATA_DIR.`);
    }
    process.kill(server, 'SIGINT');
    for (const deadline = fromNow(minutes(1)); isRunning(); await sleep(100)) {
      if (new Date() > deadline)
        throw new SetupError(`Postgres (process ${server}) from an earlier run will not stop.`);
    }
  }
  rmSync(lockFile, { force: true });
}
