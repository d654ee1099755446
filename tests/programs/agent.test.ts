// Needs root, iproute2, util-linux and Debian's tinyproxy-bin.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const SEALED = ['--net', '--mount', '--pid', '--mount-proc', '--fork', '--kill-child'];

test('an agent scans a network that only it can reach, and a kill or a cut link changes nothing', async () => {
  const scene = [process.execPath, '--import', 'tsx', 'tests/programs/agent/scene.ts'];
  const { stdout } = await promisify(execFile)('unshare', [...SEALED, ...scene], {
    timeout: 220_000,
    killSignal: 'SIGKILL',
  });
  const { calm, disturbed, ...seen } = JSON.parse(stdout);

  expect(calm.assets).toEqual(
    expect.arrayContaining(['corp.internal', 'wiki.corp.internal', '10.77.0.5:22', '10.77.0.6:80']),
  );
  expect(calm.issues).toContain('exposed-git http://wiki.corp.internal/ open');
  expect(calm.sources).toEqual([{ location: 'Calm', addresses: ['10.77.0.2'] }]);
  expect(disturbed).toEqual({ ...calm, sources: [{ location: 'Disturbed', addresses: ['10.77.0.2'] }] });
  expect(seen).toEqual({
    routesOfServer: ['172.30.0.0/30'],
    stateAfterKill: 'away',
    scanWhileCut: { state: 'running', waitsFor: 'Disturbed' },
    connectionsWhileCut: 0,
    exitCode: 0,
  });
});
