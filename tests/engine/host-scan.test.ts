import { again } from '@foreshore/shared/scanning/facts';
import { draw } from '../inventory/scene.ts';
import { running } from '../ledger/software.ts';
import { expect, test as base } from '../support/fixtures.ts';
import { catalogueWith, probe } from './support.ts';

let batches = 0;
const onAddress = { accepts: ['ipv4'], mode: 'active' };
const probes = [
  probe('banner', { ...onAddress, observe: async () => null, interpret: () => running('webd', '1.0').facts }),
  probe('all-ports', {
    ...onAddress,
    owedBy: (scan) => scan.allPorts,
    observe: async () => null,
    interpret: () => [{ kind: 'gap', reason: 'It went silent.' }],
  }),
  probe('in-batches', {
    when: ({ asset }) => !asset.isRoot,
    observe: async () => ++batches,
    interpret: (nth) => (nth < 5 ? [again(0)] : []),
  }),
];
const test = base.extend({ options: { catalogue: catalogueWith([], probes) } });

test('a scan of one host waits for all its batches, and has a gap for whatever it could not check', async ({
  lab,
  product,
  tenant,
}) => {
  lab.host('acme.example');
  lab.host('app.acme.example');
  await tenant.scan();
  const scanHost = async (host, ports = 'top') =>
    tenant.untilScanned((await tenant.post('/scans', { host, ports })).id);
  const gapsOf = async ({ id }) =>
    (await tenant.get(`/scans/${id}/gaps`)).map(({ cause, reason }) => `${cause}: ${reason}`);

  const scan = await scanHost('app.acme.example');
  const task = await product.db.task.findFirstOrThrow({ where: { probe: 'in-batches' } });
  expect(batches).toBe(5);
  expect(task.startedAt <= (await product.db.scan.findUniqueOrThrow({ where: { id: scan.id } })).endedAt).toBe(true);

  expect(await gapsOf(scan)).toEqual([expect.stringContaining('feed of CVEs')]);
  const loaded = { title: 'NVD', website: '', state: 'ok', updatedAt: new Date() };
  await product.db.feed.upsert({ where: { name: 'nvd' }, create: { name: 'nvd', ...loaded }, update: loaded });
  expect(await gapsOf(scan)).toEqual([]);
  expect(await gapsOf(await scanHost('app.acme.example', 'all'))).toEqual(['partial: All ports: It went silent.']);

  await draw(product, tenant, ['app.acme.example hostedAt 198.51.100.7']);
  expect(await gapsOf(scan)).not.toContainEqual(expect.stringMatching(/^shared/));
  expect(await gapsOf(await scanHost('198.51.100.7'))).toEqual([expect.stringMatching(/^shared/)]);
});
