import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { canSeal, startSealed, test } from './support.ts';

const start = (settings, before?) => startSealed(['start'], settings, before);

const untilRunning = (run) => expect.poll(() => run.stdout).toContain('Foreshore is running at http://127.0.0.1:3000');

test.runIf(canSeal).for([
  [{ SCAN_PACE: 'quick' }, 'SCAN_PACE must be one of gentle, normal, fast.'],
  [{ ALLOWED_NETWORKS: '10.0.0.0/8, lan' }, 'ALLOWED_NETWORKS has "lan", which is not a range such as 10.0.0.0/8.'],
  [
    { DATABASE_URL: 'postgres://me:secret@127.0.0.1:5999/db' },
    'Cannot reach the database at 127.0.0.1:5999: connect ECONNREFUSED 127.0.0.1:5999',
  ],
])('%j gives one clear line', async ([settings, line], { folder }) => {
  const run = start({ DATA_DIR: folder, ...settings });
  expect(await run.exitCode).toBe(1);
  expect(run.stderr.split('\n')).toEqual([line, '']);
});

test.runIf(canSeal)(
  'it recovers from a kill, refuses a second run and a taken port, and stops on Ctrl-C',
  async ({ folder: DATA_DIR, onTestFinished }) => {
    const lockFile = join(DATA_DIR, 'postgres/data/postmaster.pid');

    const killed = start({ DATA_DIR });
    await untilRunning(killed);
    const orphan = readFileSync(lockFile, 'utf8');
    const workers = (...among) =>
      spawnSync('pgrep', [...among, '-f', 'foreshore.js worker'])
        .stdout.toString()
        .trim();
    await expect.poll(() => workers('-P', killed.child.pid)).not.toBe('');
    const worker = workers('-P', killed.child.pid);
    killed.child.kill('SIGKILL');
    await killed.exitCode;
    // It was still loading, and must notice all the same.
    await expect.poll(() => workers('-s', worker)).toBe('');

    const running = start({ DATA_DIR });
    await untilRunning(running);
    expect(readFileSync(lockFile, 'utf8')).not.toBe(orphan);

    const second = start({ DATA_DIR });
    expect(await second.exitCode).toBe(1);
    expect(second.stderr).toMatch(/^Another Foreshore \(process \d+\) is using .*\n$/);

    running.child.kill('SIGINT');
    expect(await running.exitCode).toBe(0);
    expect([running.stderr, existsSync(lockFile)]).toEqual(['', false]);

    const squatter = `require('net').createServer().listen(3000, '127.0.0.1', () => console.log(process.pid))`;
    const blocked = start({ DATA_DIR }, `{ node -e "${squatter}" & } | head -n 1`);
    await expect.poll(() => blocked.stdout).toMatch(/^\d+\n/);
    onTestFinished(() => void process.kill(Number.parseInt(blocked.stdout, 10)));
    expect(await blocked.exitCode).toBe(1);
    expect([blocked.stderr, existsSync(lockFile)]).toEqual([
      'Port 3000 is taken. Stop what is using it, or set PORT.\n',
      false,
    ]);
  },
);
