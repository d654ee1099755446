import { expect, test } from '../support/fixtures.ts';
import { approve } from './scene.ts';

test('an approved range is scanned, but for what is excluded, and an address that is also a root is one asset', async ({
  lab,
  product,
  tenant,
}) => {
  const [inRange, alsoRoot, excluded] = ['203.0.113.1', '203.0.113.2', '203.0.113.3'].map((address) =>
    lab.host([], address).banner(22, 'SSH-2.0-OpenSSH_9.9\r\n'),
  );
  await tenant.post('/exclusions', { kind: 'address', value: excluded.address });
  const range = await tenant.post('/assets', { type: 'cidr', value: '203.0.113.0/30' });
  const address = await tenant.post('/assets', { type: 'ipv4', value: alsoRoot.address });
  expect(lab.dialled).toEqual([]);

  await approve(tenant, [range.id, address.id]);
  await Promise.all((await tenant.list('/scans')).map(({ id }) => tenant.untilScanned(id)));

  expect(await tenant.values('port')).toEqual([`${inRange.address}:22`, `${alsoRoot.address}:22`]);
  expect(lab.dialled.filter((endpoint) => endpoint.address === excluded.address)).toEqual([]);
  // A closed port is tried once in a sweep, so this counts the sweeps.
  expect(lab.dialled.filter((to) => to.address === alsoRoot.address && to.port === 5432)).toHaveLength(1);

  await tenant.call('DELETE', `/assets/${range.id}`);
  await expect.poll(() => tenant.values('port')).toEqual([`${alsoRoot.address}:22`]);
  expect(await product.db.asset.count({ where: { rootAssetId: null } })).toBe(0);
});
