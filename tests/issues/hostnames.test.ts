import { hostnamesOf } from '../../packages/core/src/inventory/assets/hostnames.ts';
import { expect, present, test } from '../ledger/support.ts';

test('an issue on a port is told by the names of its host', async ({ product: { db }, tenant, ledger }) => {
  const { one, two, name } = ledger;
  const tenantId = tenant.id;
  const address = one.sweep.asset;
  const add = (type, value, more) => db.asset.create({ data: { tenantId, type, value, ...more } });
  const link = (from, relation, to, more) =>
    db.link.create({ data: { tenantId, fromId: from.id, toId: to.id, relation, method: 'dns', ...more } });
  await link(await add('domain', 'careers.acme.example'), 'resolvesTo', address);
  await link(await add('domain', 'moved.acme.example'), 'resolvesTo', address, { goneAt: new Date() });
  await link(await add('domain', 'wrong.acme.example', { isFalsePositive: true }), 'resolvesTo', address);
  await link(await add('domain', 'mx.other.example', { standing: 'dependency' }), 'resolvesTo', address);
  await ledger.check(one.service, present());

  const hostnames = ['www.acme.example', 'careers.acme.example'];
  const label = 'www.acme.example, careers.acme.example (192.0.2.1:443)';
  expect(await ledger.issue()).toMatchObject({ hostnames });
  expect(await tenant.list('/fix-first')).toMatchObject([{ title: `Fix “leak” on ${label}`, hostnames }]);
  expect(await tenant.list('/changes?subject=issue')).toMatchObject([{ hostnames }]);
  expect(await ledger.news()).toEqual([expect.stringContaining(`leak on ${label}`)]);

  const [served, fallback, lone] = [await add('ssl', 'aa'), await add('ssl', 'bb'), await add('ipv4', '192.0.2.9')];
  await link(name, 'presents', served);
  await link(one.port, 'presents', served);
  await link(one.port, 'presents', fallback);
  await db.link.updateMany({ where: { toId: two.sweep.asset.id }, data: { goneAt: new Date() } });
  await db.asset.update({ where: { id: two.port.id }, data: { isExposed: false } });
  const ids = [name, served, fallback, lone, two.port].map(({ id }) => id);
  expect(ids.map(await ledger.inTenant((tenantDb) => hostnamesOf(tenantDb, ids)))).toEqual([
    ['www.acme.example'],
    ['www.acme.example'],
    hostnames,
    [],
    ['www.acme.example'],
  ]);
});
