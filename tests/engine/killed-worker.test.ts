import { once } from 'node:events';
import { forkProgram } from '../support/bundle.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { catalogueWith, checkOn, probe } from './support.ts';

const sees = probe('sees', { observe: () => Promise.resolve(true) });
const test = base.extend({ options: { catalogue: catalogueWith([], [sees], [checkOn(sees)]) } });

test('a scan resumes after its worker is killed, and ends with the same result', async ({ lab, product, tenant }) => {
  lab.host('acme.example');
  await tenant.verify('acme.example');
  await product.stopWorker();

  const doomed = await forkProgram('tests/engine/doomed-worker.ts', product.runtime.settings);
  const scan = await tenant.startScan();
  await once(doomed, 'message');
  doomed.kill('SIGKILL');
  await once(doomed, 'exit');
  expect(await product.db.task.count({ where: { probe: 'sees', holder: { not: null } } })).toBe(1);
  await product.startWorker();

  expect((await tenant.untilScanned(scan.id)).progress).toMatchObject({ total: 3, settled: 3, unchecked: 0 });
  expect((await tenant.issues()).map(({ alertId, asset }) => [alertId, asset.value])).toEqual([
    ['planted', 'acme.example'],
  ]);
});
