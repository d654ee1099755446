import { catalogueWith, gate, probe } from '../engine/support.ts';
import { expect, test as base } from '../support/fixtures.ts';

const NAMES = ['a', 'b', 'c'].map((label) => `${label}.acme.example`);
const knock = probe('knock', { accepts: ['ipv4'], mode: 'active', observe: (_, { network }) => network.knock(80) });
const test = base.extend({ options: { catalogue: catalogueWith(NAMES, [knock]) } });

test('a complaint is traced to its tenant, root and proof, and the address is then left alone', async ({
  lab,
  tenant,
}) => {
  const host = lab.host('acme.example').http();
  await tenant.scan();
  const visitsAt = (seconds) =>
    tenant.list(`/operator/visits?address=${host.address}&at=${Math.round(Date.now() / 1000) + seconds}`);

  expect(await visitsAt(0)).toMatchObject([
    { tenant: { id: tenant.id }, rootValue: 'acme.example', authorisation: { method: 'dns' }, probes: ['knock'] },
  ]);
  expect(await visitsAt(-3 * 3600)).toEqual([]);

  const entry = await tenant.post('/operator/block-list', { range: host.address, reason: 'They asked' });
  await tenant.scan();
  expect([entry.range, host.connections]).toEqual([`${host.address}/32`, 1]);

  await tenant.call('DELETE', `/operator/block-list/${entry.id}`);
  await tenant.scan();
  expect(host.connections).toBe(2);
});

test('approving a tenant widens its scans, and shows in its audit log', async ({ lab, product, tenant }) => {
  const host = lab.host('new.example').http();
  const newcomer = await product.signUp('owner@new.example');
  await tenant.call('PATCH', `/operator/tenants/${newcomer.id}`, { mayScanAllowedNetworks: true });
  await newcomer.scan();
  expect(host.connections).toBe(0);
  expect(await tenant.list('/operator/tenants?isApproved=false')).toMatchObject([
    { owners: ['owner@new.example'], usage: { roots: 1, addresses: 1 } },
  ]);
  for (const search of ['tenants?nameIncludes', 'plans?nameIncludes', 'accounts?emailIncludes']) {
    expect(await tenant.list(`/operator/${search}=new`), search).toHaveLength(1);
    expect(await tenant.list(`/operator/${search}=n_w`), search).toEqual([]);
  }

  await tenant.call('PATCH', `/operator/tenants/${newcomer.id}`, { isApproved: true });

  await expect.poll(() => host.connections).toBe(1);
  expect(
    await product.db.event.count({
      where: { tenantId: newcomer.id, action: 'tenant-changed', actorId: tenant.account.id },
    }),
  ).toBe(2);
});

test('quotas hold, and raising one lets the rest in', async ({ lab, tenant }) => {
  lab.host(['acme.example', ...NAMES]).http();
  await tenant.call('PATCH', `/operator/tenants/${tenant.id}`, { maxNames: 3, maxRoots: 1 });

  expect((await tenant.scan()).progress.unchecked).toBe(1);
  expect((await tenant.get('/tenant')).usage.names).toBe(3);
  expect((await tenant.send('POST', '/assets', { type: 'domain', value: 'more.example' })).status).toBe(409);

  await tenant.call('PATCH', `/operator/tenants/${tenant.id}`, { maxNames: null });
  await tenant.scan();
  expect(await tenant.values('domain')).toHaveLength(4);
});

test('the last operator cannot step down, and workers are listed while they run', async ({ product, tenant }) => {
  const second = await product.signUp('second@rival.example');
  const setOperator = (id, isOperator) => tenant.send('PATCH', `/operator/accounts/${id}`, { isOperator });

  expect((await setOperator(tenant.account.id, false)).status).toBe(409);
  await setOperator(second.account.id, true);
  expect((await second.get('/operator/status')).workers).toMatchObject([{ pid: process.pid }]);
  await product.stopWorker();
  expect((await second.get('/operator/status')).workers).toEqual([]);
  await product.startWorker();
});

test("a contact message waits on the operator's list until it is handled", async ({ tenant }) => {
  await tenant.post('/contact', { channel: 'service', message: 'Please approve our range.' });
  const [{ id, ...message }] = await tenant.list('/operator/messages');
  expect(message).toMatchObject({ email: 'owner@acme.example', message: 'Please approve our range.', handledAt: null });
  await tenant.call('PATCH', `/operator/messages/${id}`, { isHandled: true });
  expect((await tenant.list('/operator/messages'))[0].handledAt).not.toBeNull();
});

const running = { count: 0, ...gate() };
const slow = probe('slow', {
  observe(_, { signal }) {
    running.count++;
    signal.addEventListener('abort', () => running.count--);
    return running.opened;
  },
});

base.extend({ options: { catalogue: catalogueWith([], [slow]), timing: { slice: 100 } } })(
  'pausing a tenant or the instance stops probes in flight, and the scan goes on afterwards',
  async ({ tenant }) => {
    const scan = await tenant.startScan();
    for (const [method, route] of [
      ['PATCH', `/operator/tenants/${tenant.id}`],
      ['PUT', '/operator/pause'],
    ]) {
      await expect.poll(() => running.count).toBe(1);
      await tenant.call(method, route, { isPaused: true });
      await expect.poll(() => running.count).toBe(0);
      await new Promise((resolve) => setTimeout(resolve, 1200));
      expect([running.count, (await tenant.get('/tenant')).isScanningPaused]).toEqual([0, true]);
      await tenant.call(method, route, { isPaused: false });
    }
    running.open();
    expect((await tenant.untilScanned(scan.id)).progress.unchecked).toBe(0);
  },
);
